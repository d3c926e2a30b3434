"""What moderators can do. Each takes effect at once, on open sockets too."""

from datetime import datetime

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from accounts import sanctions
from accounts.models import Sanction, User
from games import log, seating
from games.announcements import revise
from games.attendance import changing
from games.engine.moves import By, Kind, Move
from games.engine.state import Phase
from games.models import Game, Table
from games.positions import Position
from games.ranking import boards, tally


def ban(player: User, reason: str, until: datetime) -> None:
    if table := seating.active_table(player):
        seating.leave_table(table, player)
    sanctions.impose(player, Sanction.Kind.BAN, reason, until)
    boards.refresh_soon(player)


def lift(player: User) -> None:
    sanctions.lift_all(player)
    boards.refresh_soon(player)


def replace_nickname(player: User, reason: str, nickname: str) -> None:
    if table := seating.active_table(player):
        revise(table.pk)
    player.username = nickname
    player.save(update_fields=["username"])
    sanctions.impose(player, Sanction.Kind.WARNING, reason)


def replace_text(player: User, reason: str, text: str) -> None:
    User.objects.filter(pk=player.pk).update(about=text)
    sanctions.impose(player, Sanction.Kind.WARNING, reason)


def abort(table: Table) -> None:
    def unless_over(position: Position) -> list[Move]:
        return [] if position.state.phase is Phase.OVER else [Move(Kind.ABORT, by=By.SERVER)]

    with changing(table.pk) as table:
        if table.is_waiting:
            seating.cancel(table)
        elif table.has_game:
            log.leave_or_give_up(table.pk, unless_over)


def void_game(table: Table) -> None:
    revise(table.pk)
    tally.void(Game.objects.filter(pk=table.pk))


def void_all_games(player: User) -> None:
    tally.void(Game.objects.filter(table__seats__user=player))


def password_path(player: User) -> str:
    """It works once: choosing a password changes what the token was made from."""
    # Whoever needs this gets no mail, and could otherwise never get past verification.
    player.emailaddress_set.filter(primary=True).update(verified=True)  # type: ignore[attr-defined]
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return reverse("account_reset_password_from_key", kwargs=key)
