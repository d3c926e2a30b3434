"""`/rules/`. Its example scores come from the engine, so the page cannot disagree with a game."""

from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine.rules import STANDARD
from games.engine.storing import Json
from games.play.deadlines import IDLE_WITHOUT_CLOCK
from games.wording.house_rules import DIFFERENCES
from games.wording.referee import judge


@dataclass(frozen=True)
class Example:
    lesson: StrOrPromise
    hands: str

    @property
    def players(self) -> list[Json]:
        players: list[Json] = judge(self.hands)["players"]
        return players


EXAMPLES = (
    Example(
        _("The closer laid six cards, so the opponent lays off the 7 and then the jack of cups."),
        "5c 6c 4c 12o 12e 12b 1b | 7c 10c 3e 4e 5e 11o 6b",
    ),
    Example(
        _("The closer laid all seven, so nothing is laid off, and the joker left in hand is dear."),
        "3b 4b 5b 6b 10o 10c 10e | 7b 1o 2c 4e 12c 6o 11e",
    ),
    Example(
        _("A run of seven in which the joker stands for another card."),
        "3e 4e 5e 1o 7e 10e 11e | 2o 2c 2b 6e 5o 12b 3c",
    ),
)


def rules_page(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "games/rules.html",
        {
            "examples": EXAMPLES,
            "rules": STANDARD,
            "house_rules": DIFFERENCES.values(),
            "idle_hours": IDLE_WITHOUT_CLOCK // timedelta(hours=1),
        },
    )
