"""Pictures of cards in pages: `{% cards "4c 5c 6c" %}`, and a table's house rules."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template.loader import render_to_string

from games.engine.cards import JOKER, Card
from games.engine.rules import STANDARD, Rules
from games.engine.storing import Json
from games.models import Table
from games.views.way_back import company_at
from games.wording import house_rules
from games.wording.card_names import card_name

register = template.Library()


register.filter("house_rules", house_rules.in_words)
register.filter("rules_that_apply", house_rules.that_apply)
register.filter("preset_name", lambda preset: house_rules.PRESET_NAMES[preset])
register.filter(house_rules.changes_in_words)
register.filter(house_rules.settings_of)
register.filter(house_rules.rules_query)
register.filter("company_of", company_at)


@register.filter
def summary(table: Table) -> str:
    """A table's length and rules, as one line of plain text."""
    length = render_to_string("parts/limit.html", table.length._asdict()).strip()
    return " · ".join([length, *house_rules.that_apply(table)])


@register.inclusion_tag("parts/cards.html")
def cards(names: str | Iterable[Card], rules: Rules = STANDARD) -> dict[str, Any]:
    shown = names.split() if isinstance(names, str) else names
    return {
        "cards": [
            (card, "joker" if card == JOKER and rules.joker else card, card_name(card, rules))
            for card in shown
        ]
    }


@register.inclusion_tag("parts/cards.html")
def grown_meld(meld: list[Json], seat: int, rules: Rules) -> dict[str, Any]:
    """A seat's meld, with the cards that others laid off marked."""
    laid_on = [index for index, each in enumerate(meld) if each["seat"] != seat]
    return cards([each["card"] for each in meld], rules) | {"laid_on": laid_on}
