"""What the table's page carries. It holds no card of the game; those come over the socket."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from accounts.avatars import AVATARS
from accounts.models import AnyUser
from games.computers import pace
from games.engine.cards import JOKER, deck_for
from games.engine.house_rules import choices_for
from games.engine.rules import SEAT_COUNTS
from games.live.chat import PHRASES, REACTIONS
from games.models import Seat, Table
from games.tables.forms import LEVEL_NAMES
from games.wording.card_names import card_name
from games.wording.faces import FACES, look_of


def shareable(request: HttpRequest, path: str) -> str:
    """An address that also works on somebody else's device."""
    name, _ = split_domain_port(request.get_host())
    is_own_machine = name in ("localhost", "127.0.0.1", "[::1]")
    site = settings.SITE_URL or (settings.NETWORK_URL if is_own_machine else "")
    return f"{site}{path}" if site else request.build_absolute_uri(path)


def is_new_player(user: AnyUser) -> bool:
    if not user.is_authenticated:
        return False
    # A game that ended before its first round did has taught nothing.
    finished = Seat.objects.filter(user=user, table__status=Table.Status.OVER)
    return not finished.filter(table__game__rounds__isnull=False).exists()


def _faces() -> dict[str, Any]:
    """Which names in a view are computers', and each level's looks by `look_of`'s number."""
    numbers = range(max(SEAT_COUNTS))
    return {
        "computerSeats": [Seat(number=number).name for number in numbers],
        "faces": {level: [look_of(level, each)._asdict() for each in numbers] for level in FACES},
    }


def _same_game(table: Table) -> dict[str, str] | None:
    """The length and rules for a game against the next level. A challenge leads to none."""
    if not table.policy.has_rematch:
        return None
    return choices_for(table.chosen_rules) | {"limit": table.length.key}


def page_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    rules = table.chosen_rules
    return {
        "table": table,
        "levels": LEVEL_NAMES,
        "faces": FACES,
        "paces": pace.NAMES,
        "same_game": _same_game(table),
        "phrases": PHRASES,
        "reactions": REACTIONS,
        "chat_length": settings.CHINCHON_CHAT_LENGTH,
        "data": {
            "code": table.code,
            "viewer": getattr(request.user, "name", ""),
            "isNewPlayer": table.status != Table.Status.OVER and is_new_player(request.user),
            "avatars": AVATARS,
            **_faces(),
            "commitment": table.commitment,
            "cardNames": {card: card_name(card, rules) for card in deck_for(rules).cards},
            "joker": JOKER if rules.joker else None,
            "jokers": deck_for(rules).jokers,
            "decks": rules.decks,
            "comesBackAgain": rules.come_back_again,
            "jokerPoints": rules.joker_points,
        },
    }
