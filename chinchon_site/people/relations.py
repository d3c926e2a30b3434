"""Every relation to a user, with what a transfer, an export and a deletion do to its rows.

They are worked through in this order, which is also that of their locks. A test fails for a
relation that is missing here.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.db.models import F, Model, QuerySet

from accounts import relations, sanctions
from accounts.models import (
    Block,
    Connection,
    EndedRequest,
    Friendship,
    OutgoingNotice,
    PushSubscription,
    Sanction,
    User,
)
from competitions.challenges import players as challengers
from competitions.clubs import counted_pads, members, standings
from competitions.models import (
    Challenge,
    CountedPad,
    Entrant,
    Entry,
    Membership,
    Note,
    PadLine,
    Season,
    Tournament,
)
from competitions.tournaments import entering, personal
from games import models as games
from games.guests import transfers
from games.guests.transfers import Transfer
from games.ranking import boards
from games.tables import seating
from lobby import invitations
from lobby.models import Conduct, Invitation, ModeratorAction, Report
from pads.models import Pad

Rows = QuerySet[Any]
Export = Callable[[Rows], Iterable[object]]


@dataclass(frozen=True)
class Relation:
    model: type[Model]
    name: str
    transfer: "Callable[[Relation, Transfer], object] | None"
    """None for rows that stay with the guest, or that no guest has."""
    erase: "Callable[[Relation, User], object] | None"
    """None for rows that stay, under a name like `anon#12`."""
    export: Mapping[str, Export] = field(default_factory=dict)

    def rows_of(self, user: User) -> Rows:
        return self.model._default_manager.filter(**{self.name: user}).order_by("pk")


def after_login(relation: Relation, transfer: Transfer) -> None:
    if transfer.is_whole:
        relation.rows_of(transfer.guest).update(**{relation.name: transfer.heir})


def within(path: str) -> Callable[[Relation, Transfer], object]:
    """Also by a claim, if `path` leads to a gathering that its confirmer vouches for."""
    return lambda relation, transfer: (
        relation.rows_of(transfer.guest)
        .filter(transfer.within(path))
        .update(**{relation.name: transfer.heir})
    )


def by(move: Callable[[Rows, Transfer], object]) -> Callable[[Relation, Transfer], object]:
    return lambda relation, transfer: move(relation.rows_of(transfer.guest), transfer)


def delete(relation: Relation, user: User) -> None:
    relation.rows_of(user).delete()


def delete_with_the_owner(relation: Relation, user: User) -> None:
    """Deleting a bot clears nothing that moderators know of it. Deleting its owner does."""
    if not user.is_bot:
        for each in (user, *user.bots.all()):
            delete(relation, each)


def detach(relation: Relation, user: User) -> None:
    relation.rows_of(user).update(**{relation.name: None})


def through(function: Callable[[User], object]) -> Callable[[Relation, User], object]:
    return lambda relation, user: function(user)


def values(*names: str, **filters: object) -> Export:
    return lambda rows: rows.filter(**filters).values(*names)


def _pass_sanctions_on(relation: Relation, transfer: Transfer) -> None:
    (sanctions.pass_on if transfer.is_whole else sanctions.copy_mute)(transfer.guest, transfer.heir)


def _copy_blocks(blocks: Rows, transfer: Transfer) -> None:
    """A block holds under either name."""
    for block in blocks:
        pair = (block.blocker, block.blocked)
        if transfer.heir not in pair:
            relations.block(*(transfer.heir if each == transfer.guest else each for each in pair))


def _move_seats(seats: Rows, transfer: Transfer) -> None:
    standings.count_again_with(transfer.guest)
    transfers.move_seats(seats, transfer)


def _leave_games(user: User) -> None:
    seating.leave_all_tables(user)
    Conduct.objects.filter(seat__user=user).delete()


def _end_invitations(relation: Relation, user: User) -> None:
    invitations.release(user)
    # One that has just lapsed stays, to tell its sender that nobody will come.
    relation.rows_of(user).exclude(status=Invitation.Status.LAPSED).delete()


def _notices(subscriptions: Rows) -> Iterable[object]:
    notices = OutgoingNotice.objects.filter(subscription__in=subscriptions)
    return notices.values("kind", "text", "expires_at")


_OF_CLUB = "club__gathering_links__gathering"
_PLAN = ("name", "description", "system")
_INVITATIONS = {"invitations": values("sender__username", "recipient__username", "status")}
_FRIENDSHIPS = {"friendships": values("asker__username", "asked__username", "accepted")}
_RESULT = ("started_at", "place", "total", "exit", "rating")
_LINE = ("outcome", "place", "total")
_GAMES = {
    # Finished games only, and no moves: a running game's would give cards away.
    "games": lambda seats: (
        seats.filter(table__status=games.Table.Status.OVER)
        .order_by("started_at")
        .values("table__code", "table__limit", "table__rounds", *_RESULT)
    ),
    "measured_games": lambda seats: Conduct.objects.filter(seat__in=seats).values(
        "seat__table__code", "close_calls", "agreed", "move_ms"
    ),
    "paused_games": values(
        "table__code", "table__paused_at", "started_at", table__paused_at__isnull=False
    ),
}
_REPORTS = {
    "reports_made": values("accused__username", "reason", "note", "made_at", accused__isnull=False),
    "club_reports_made": lambda reports: reports.filter(subject_type__model="club").values(
        "made_at", name=F("note")
    ),
    "tournament_reports_made": values(
        "tournament__code", "made_at", subject_type__model="tournament"
    ),
}

RELATIONS = (
    # Each bot is erased like its owner, and stays marked as a bot in its opponents' games.
    Relation(
        User,
        "owner",
        None,
        None,
        {"bots": values("username", "date_joined", "banned_until", is_active=True)},
    ),
    Relation(Invitation, "sender", None, _end_invitations, _INVITATIONS),
    Relation(Invitation, "recipient", None, _end_invitations, _INVITATIONS),
    Relation(
        Membership,
        "user",
        by(members.move_memberships),
        through(members.leave_all),
        {"clubs": values("club__name", "state", "is_admin", "since")},
    ),
    Relation(
        Entrant,
        "user",
        by(entering.move_entries),
        through(personal.withdraw_everywhere),
        {"tournaments": values("tournament__code", "tournament__name", "state", "place", "score")},
    ),
    Relation(
        Season,
        "organiser",
        within(_OF_CLUB),
        through(personal.give_up_seasons),
        {"seasons_organised": values(*_PLAN, "weekday", "local_time")},
    ),
    Relation(
        Tournament,
        "organiser",
        within(_OF_CLUB),
        through(personal.give_up_tournaments),
        {"tournaments_organised": values("code", *_PLAN, "starts_at")},
    ),
    Relation(
        Note,
        "author",
        within(f"tournament__{_OF_CLUB}"),
        through(personal.erase_notes),
        {"tournament_notes": values("tournament__code", "text", "made_at")},
    ),
    Relation(games.Gathering, "host", within("pk"), detach),
    Relation(games.Admission, "user", by(transfers.move_admissions), delete),
    Relation(games.Seat, "user", by(_move_seats), through(_leave_games), _GAMES),
    Relation(games.Table, "host", by(transfers.move_hosted), None),
    Relation(
        games.ChatLine,
        "user",
        by(transfers.move_lines),
        delete,
        {"chat": values("table__code", "said_at", "text")},
    ),
    Relation(
        games.Claim,
        "claimant",
        None,
        delete,
        {"claims": values("guest__guest_name", "ends_at", "refused")},
    ),
    Relation(games.Claim, "guest", None, delete),
    Relation(
        Entry,
        "user",
        by(challengers.move_entries),
        through(challengers.withdraw_all),
        {
            "challenges": values(
                "challenge__day",
                "challenge__preset",
                "table__code",
                "outcome",
                "margin",
                "round_margins",
            )
        },
    ),
    Relation(
        Challenge,
        "creator",
        after_login,
        detach,
        {"challenges_made": values("code", "preset", "house_rules", "created_at")},
    ),
    Relation(
        Pad,
        "keeper",
        after_login,
        delete,
        {"pads": values("code", "names", "limit", "rounds", "rules", "log", "created_at")},
    ),
    Relation(CountedPad, "counted_by", within(_OF_CLUB), detach),
    Relation(
        PadLine,
        "user",
        by(counted_pads.move_lines),
        None,
        {"club_games_with_real_cards": values("game__club__name", "game__counted_at", *_LINE)},
    ),
    # These are counted from the seats, and again when those move.
    Relation(games.Rating, "user", None, None, {"ratings": values("kind", "mu", "sigma", "games")}),
    Relation(games.Statistics, "user", None, None),
    Relation(games.HeadToHead, "user", None, None),
    Relation(games.HeadToHead, "opponent", None, None),
    Relation(games.BoardEntry, "user", None, through(boards.refresh_soon)),
    Relation(games.BoardRequest, "user", None, None),
    Relation(games.RebuildRequest, "user", None, None),
    Relation(Report, "reporter", after_login, detach, _REPORTS),
    Relation(Report, "accused", after_login, delete_with_the_owner),
    Relation(ModeratorAction, "player", after_login, None),
    Relation(ModeratorAction, "moderator", None, None),
    Relation(LogEntry, "user", None, None),
    Relation(
        Sanction,
        "user",
        _pass_sanctions_on,
        delete_with_the_owner,
        {"sanctions": values("kind", "reason", "given_at", "until", "lifted")},
    ),
    Relation(Friendship, "asker", None, delete, _FRIENDSHIPS),
    Relation(Friendship, "asked", None, delete, _FRIENDSHIPS),
    Relation(
        EndedRequest,
        "asker",
        None,
        delete,
        {"ended_requests": values("asked__username", "declined", "ended_at")},
    ),
    Relation(EndedRequest, "asked", None, delete),
    Relation(Block, "blocker", by(_copy_blocks), delete, {"blocks": values("blocked__username")}),
    Relation(Block, "blocked", by(_copy_blocks), delete),
    # These two belong to a browser's login, and end with it.
    Relation(Connection, "user", None, None),
    Relation(
        PushSubscription,
        "user",
        None,
        delete,
        # Not the keys, with which a reader of the file could send to that browser.
        {
            "push_subscriptions": values("endpoint", "language", "renewed_at"),
            "recent_notices": _notices,
        },
    ),
    Relation(EmailAddress, "user", None, delete, {"addresses": values("email", "verified")}),
    Relation(
        SocialAccount, "user", None, delete, {"social_accounts": values("provider", "extra_data")}
    ),
    Relation(User.groups.through, "user", None, delete),
    Relation(User.user_permissions.through, "user", None, delete),
)
