"""The games that the expert practises on: mostly standard, with some of everything else."""

from dataclasses import dataclass, replace
from random import Random

from games.bots import casual
from games.bots.levels import Level
from games.bots.shapes import shapes_for
from games.bots.turn import Turn
from games.engine.cards import Card, Deck
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.rules import HAND_SIZE, SHORT_GAME, STANDARD, Rules

# The simulator knows one deck only.
SEAT_COUNTS = (2, 3, 4)
LIMITS = (SHORT_GAME, 50, 100)
HOUSE_RULES_SHARE = 0.12
# Some rivals play by rules of thumb, as many people do. The yardstick is never among them.
RIVALS = {Level.EXPERT: 6, Level.NORMAL: 3, Level.EASY: 1}
HABITS = {Level.NORMAL: casual.NORMAL, Level.EASY: casual.EASY}


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules
    limit: int
    levels: tuple[Level, ...]
    """By seat. The first is always an expert's."""


def new_match(chance: Random) -> Match:
    (seats,) = chance.choices(SEAT_COUNTS, weights=(84, 10, 6))
    # A short game is one round, so it needs many games for its share of the turns.
    (limit,) = chance.choices(LIMITS, weights=(45, 10, 45))
    rules = _house_rules(chance) if chance.random() < HOUSE_RULES_SHARE else STANDARD
    rivals = chance.choices(list(RIVALS), list(RIVALS.values()), k=seats - 1)
    return Match(rules, limit, (Level.EXPERT, *rivals))


def casual_move(level: Level, seen: Observation, chance: Random) -> Move:
    """Of a rival that is no expert, as the simulator plays it."""
    return casual.choose(Turn(seen), HABITS[level], chance)


def with_long_run(cards: list[Card], deck: Deck, chance: Random) -> list[Card]:
    """Gives the first seat most of a run of seven: fair deals do so too rarely to learn from."""
    run = deck.unpack(chance.choice(shapes_for(deck).runs_of_seven))
    planted = chance.sample(run, HAND_SIZE - 2)
    return planted + [card for card in cards if card not in planted]


def _house_rules(chance: Random) -> Rules:
    rules = Rules(close_at_most=chance.choice((3, 3, 4, 5)), joker=chance.random() < 0.7)
    if chance.random() < 0.5:
        rules = replace(
            rules, bonus_needs_seven=True, joker_run_points=-25, lay_off_single_card=True
        )
    if chance.random() < 0.35:
        return replace(rules, ranks=tuple(range(1, 13)), rank_points=(*range(1, 10), 10, 10, 10))
    if chance.random() < 0.25:
        return replace(rules, rank_points=tuple(range(1, 11)))
    return rules
