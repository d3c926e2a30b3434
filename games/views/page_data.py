"""What the table's page carries. It holds no card of the game; those come over the socket."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from accounts.avatars import AVATARS
from accounts.models import AnyUser
from games.engine.cards import JOKER, deck_for
from games.live.chat import PHRASES, REACTIONS
from games.models import Seat, Table
from games.tables.forms import LEVEL_NAMES
from games.wording.card_names import card_name


def shareable(request: HttpRequest, path: str) -> str:
    """An address that also works on somebody else's device."""
    name, _ = split_domain_port(request.get_host())
    is_own_machine = name in ("localhost", "127.0.0.1", "[::1]")
    site = settings.SITE_URL or (settings.NETWORK_URL if is_own_machine else "")
    return f"{site}{path}" if site else request.build_absolute_uri(path)


def _is_new(user: AnyUser) -> bool:
    if not user.is_authenticated:
        return False
    return not Seat.objects.filter(user=user, table__status=Table.Status.OVER).exists()


def page_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    rules = table.chosen_rules
    return {
        "table": table,
        "levels": LEVEL_NAMES,
        "phrases": PHRASES,
        "reactions": REACTIONS,
        "chat_length": settings.CHINCHON_CHAT_LENGTH,
        "data": {
            "code": table.code,
            "viewer": getattr(request.user, "name", ""),
            "isNewPlayer": table.status != Table.Status.OVER and _is_new(request.user),
            "avatars": AVATARS,
            "commitment": table.commitment,
            "cardNames": {card: card_name(card, rules) for card in deck_for(rules).cards},
            "joker": JOKER if rules.joker else None,
            "jokers": deck_for(rules).jokers,
            "decks": rules.decks,
            "comesBackAgain": rules.come_back_again,
            "jokerPoints": rules.joker_points,
        },
    }
