"""What moderators can do. Each takes effect at once, on open sockets too."""

import re
from datetime import datetime

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.urls import reverse
from django.utils import translation

from accounts import sanctions
from accounts.addresses import mail, ownership
from accounts.models import Sanction, User
from games.announcements import revise
from games.engine.moves import By, Kind, Move
from games.engine.state import Phase
from games.models import Game, Table
from games.models.outcomes import PutOutBy
from games.play import log
from games.play.positions import Position
from games.ranking import boards, rebuilding
from games.tables import seating
from games.tables.lock import changing
from lobby import invitations


def ban(player: User, reason: str, until: datetime) -> None:
    for each in (player, *player.bots.all()):
        invitations.release(each)
        seating.leave_all_tables(each, PutOutBy.MODERATORS)
        boards.refresh_soon(each)
    sanctions.impose_instead(player, Sanction.Kind.BAN, reason, until)


def lift(player: User) -> None:
    sanctions.lift_all(player)
    for each in (player, *player.bots.all()):
        boards.refresh_soon(each)


def replace_nickname(player: User, reason: str, nickname: str) -> None:
    if player.is_guest:
        player.guest_name, player.lost_nickname = nickname, player.guest_name
    else:
        player.username, player.lost_nickname = nickname, player.username
    player.save(update_fields=["username", "guest_name", "lost_nickname"])
    sanctions.impose(player, Sanction.Kind.RENAMED, reason)
    if player.email and mail.is_set_up():
        # The old nickname no longer logs in, so the notice on the site may be out of reach.
        with translation.override(player.language or settings.LANGUAGE_CODE):
            context = {"user": player, "reason": reason}
            message = get_adapter().render_mail("account/email/renamed", player.email, context)
        mail.send_silently(message)


def replace_text(player: User, reason: str, text: str) -> None:
    User.objects.filter(pk=player.pk).update(about=text)
    sanctions.impose(player, Sanction.Kind.REWRITTEN, reason)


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
    rebuilding.void(Game.objects.filter(pk=table.pk))


def void_all_games(player: User) -> None:
    rebuilding.void(Game.objects.filter(table__seats__user=player))


def password_path(player: User) -> str:
    """The link works once, since its token is made from the present password."""
    # Whoever needs this link gets no mail, and so could never confirm their address.
    if not ownership.is_taken(player.email):
        player.emailaddress_set.filter(primary=True).update(verified=True)  # type: ignore[attr-defined]
    ownership.settle_claims(player)
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return reverse("account_reset_password_from_key", kwargs=key)


def forget_names_of(player: User, anonymous: str) -> None:
    """The logs keep what was done to a deleted player and why, but not their names or texts."""
    entries = list(player.moderator_actions.all())
    # An entry about a player begins with the nickname of that time.
    about_them = (each for each in entries if each.action != "Hide the line")
    names = {
        player.username,
        player.guest_name or player.username,
        *(each.target.partition(" ")[0] for each in about_them),
    }
    any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
    for entry in entries:
        length = entry.target.partition(" ")[2] if entry.action in ("Mute", "Ban") else ""
        entry.target = f"{anonymous} {length}".strip()
        entry.reason = any_name.sub(anonymous, entry.reason)
        entry.save(update_fields=["target", "reason"])
    edits = LogEntry.objects.filter(content_type__model="user", object_id=str(player.pk))
    edits.update(object_repr=anonymous)
