"""The rules page's examples. The engine scores them, so the page cannot disagree with a game."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine.cards import deck_for
from games.engine.grown_melds import with_grown_melds
from games.engine.rules import STANDARD, Rules
from games.engine.storing import Json
from games.wording.referee import judge


@dataclass(frozen=True)
class Example:
    lesson: StrOrPromise
    hands: str
    rules: Rules = STANDARD

    @property
    def players(self) -> list[Json]:
        result = with_grown_melds(judge(self.hands, self.rules), deck_for(self.rules))
        return list(result["players"])


def run_of(suit: str, first: int, size: int, rules: Rules) -> list[str]:
    return [f"{rank}{suit}" for rank in rules.ranks[rules.ranks.index(first) :][:size]]


def examples_for(rules: Rules) -> Iterator[Example]:
    jokers = deck_for(rules).jokers
    yield Example(
        _("The closer laid six cards, so the opponent lays off two cups on the run."),
        f"5c 6c 4c 12o 12e 12b 1b | {' '.join(run_of('c', 7, 2, rules))} 3e 4e 5e 11o 6b",
        rules,
    )
    yield Example(
        _("The closer laid all seven, so nothing is laid off, and the joker left in hand is dear.")
        if jokers
        else _("The closer laid all seven, so nothing is laid off."),
        f"3b 4b 5b 6b 10o 10c 10e | 7b {jokers[0] if jokers else '1o'} 2c 4e 12c 6o 11e",
        rules,
    )
    swords, opponent = run_of("e", 3, 7, rules), "2o 2c 2b 6e 5o 12b 3c"
    if jokers:
        swords[3] = jokers[0]
        lesson = _("A run of seven in which the joker stands for another card.")
        yield Example(lesson, f"{' '.join(swords)} | {opponent}", rules)
    if len(jokers) > 1 and rules.close_with_two_jokers:
        swords[5] = jokers[1]
        lesson = _("A run of seven in which two jokers stand in.")
        yield Example(lesson, f"{' '.join(swords)} | {opponent}", rules)
    if rules.close_with_several_left:
        lesson = _("The closer keeps two low cards, and the opponent may lay off.")
        yield Example(lesson, "3b 4b 5b 6b 7b 1c 2e | 2b 5o 5c 5e 11o 4c 7e", rules)
    if rules.decks > 1:
        lesson = _("Twins may lie in one set, but only one of them fits a run.")
        yield Example(lesson, "6o 6o 6e 3c 4c 5c 1e | 2c 2c 6b 10b 10e 10o 7b", rules)
