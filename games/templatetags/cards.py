"""Pictures of cards in pages: `{% cards "4c 5c 6c" %}`, and a table's house rules."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.http import urlencode
from django.utils.translation import gettext, ngettext

from games.engine.cards import JOKER, Card
from games.engine.rules import STANDARD, Rules
from games.engine.storing import Json, read_rules
from games.models import Table
from games.tables.forms import USUAL_LENGTHS
from games.views.way_back import company_at
from games.wording import house_rules
from games.wording.card_names import card_name

register = template.Library()


register.filter("preset_name", lambda preset: house_rules.PRESET_NAMES[preset])
register.filter("rules_named", house_rules.named)
register.filter("is_usual_length", lambda key: str(key).strip().lower() in USUAL_LENGTHS)
register.filter(house_rules.changes_at)
register.filter(house_rules.changes_in_words)
register.filter(read_rules)
register.filter("as_query", urlencode)
register.filter(house_rules.settings_of)
register.filter(house_rules.rules_query)
register.filter("company_of", company_at)


@register.filter
def summary(table: Table) -> str:
    """A table's length and rules, as one line of plain text."""
    length = render_to_string("parts/limit.html", table.length._asdict()).strip()
    return f"{length} · {house_rules.rules_in_short(table)}"


@register.filter
def unlike_table(table: Table, own: Table) -> list[str]:
    """Another preset is only named, since the page says elsewhere what that means."""

    def terms(each: Table) -> list[str]:
        return [
            render_to_string("parts/limit.html", each.length._asdict()).strip(),
            ngettext("%(seats)s player", "%(seats)s players", each.seat_count)
            % {"seats": each.seat_count},
            gettext("%(seconds)s s a turn") % {"seconds": each.seconds},
            gettext("Rated") if each.rated else gettext("Unrated"),
        ]

    other_rules = gettext("Other rules (%(name)s)") % {
        "name": house_rules.PRESET_NAMES[table.preset]
    }
    rules = unlike(table, own.chosen_rules) if table.preset == own.preset else [other_rules]
    return [*rules, *(term for term in terms(table) if term not in terms(own))]


@register.filter
def unlike(table: Table, rules: Rules) -> list[str]:
    return house_rules.in_words(house_rules.unlike_at(table, rules))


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
