"""What the table's page carries. It holds no card of the game; those come over the socket."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts.avatars import AVATARS
from games.card_names import card_name
from games.chat import PHRASES
from games.engine.cards import JOKER, deck_for
from games.engine.storing import read_rules
from games.forms import LEVEL_NAMES
from games.models import Table


def shareable(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def page_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    rules = read_rules(table.rules)
    return {
        "table": table,
        "levels": LEVEL_NAMES,
        "phrases": PHRASES,
        "chat_length": settings.CHINCHON_CHAT_LENGTH,
        "data": {
            "code": table.code,
            "viewer": request.user.get_username(),
            "avatars": AVATARS,
            "commitment": table.commitment,
            "cardNames": {card: card_name(card, rules) for card in deck_for(rules).cards},
            "joker": JOKER if rules.joker else None,
        },
    }
