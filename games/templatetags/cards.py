"""Pictures of cards in pages: `{% cards "4c 5c 6c" %}`, and a table's house rules."""

from collections.abc import Iterable
from typing import Any

from django import template

from games.engine.cards import JOKER, Card
from games.engine.rules import STANDARD
from games.views.way_back import company_at
from games.wording.card_names import card_name
from games.wording.house_rules import in_words, that_apply

register = template.Library()


register.filter("house_rules", in_words)
register.filter("rules_that_apply", that_apply)
register.filter("company_of", company_at)


@register.inclusion_tag("parts/cards.html")
def cards(names: str | Iterable[Card]) -> dict[str, Any]:
    shown = names.split() if isinstance(names, str) else names
    return {
        "cards": [
            (card, "joker" if card == JOKER else card, card_name(card, STANDARD)) for card in shown
        ]
    }
