"""Who may see a table, and who may sit at it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.http import Http404
from django.utils.functional import lazy
from django.utils.timesince import timeuntil

from accounts import guest_names, relations
from accounts.login import signup_policy
from accounts.login.signed_in import member_of
from accounts.models import AnyUser, User
from accounts.refusals import Refusal
from games.engine.state import Exit
from games.models import Rating, Seat, Table
from games.ranking.skill import Skill
from games.tables import bot_seats, invitees, rematches
from games.wording import refusals

_GAVE_UP = (Exit.RESIGNED, Exit.FORFEITED)


def seat_of(user: AnyUser, seats: Iterable[Seat]) -> Seat | None:
    return next((seat for seat in seats if user.pk and seat.user_id == user.pk), None)


def find_table(code: str) -> Table:
    table = Table.objects.select_related("host").filter(code=code.lower()).first()
    if table is None:
        raise Http404
    return table


def access_table(user: AnyUser, code: str) -> Table:
    """The only way to load a table for a user to see."""
    table = find_table(code)
    require_a_view(user, table, list(table.seats.all()))
    return table


def require_a_view(
    user: AnyUser, table: Table, seats: Sequence[Seat], *, is_watching: bool = False
) -> None:
    """With `is_watching`, the user has the game open already, and may see how it ends."""
    if table.status == Table.Status.CANCELLED:
        raise refusals.TableClosed
    if seat_of(user, seats):
        return
    if table.is_contest:
        _require_sight_of_shared_deals(user, table, seats)
        return
    require_a_welcome(user, table, seats)
    if table.status == Table.Status.PLAYING and not table.watchable:
        raise refusals.NoSpectators
    if table.status == Table.Status.OVER and not (table.is_public or is_watching):
        raise refusals.NotYourGame


def _require_sight_of_shared_deals(user: AnyUser, table: Table, seats: Sequence[Seat]) -> None:
    """Who may see the cards of a game on a deal set, besides its own players."""
    if table.status != Table.Status.OVER:
        raise refusals.NoSpectators
    if relations.is_blocked(user, (each.user_id for each in seats)):
        raise refusals.Blocked
    own = Seat.objects.filter(user=user.pk or 0, table__deal_set=table.deal_set_id)
    if table.is_sealed:
        # Resigning is not enough, or one tap would show every round's cards.
        if not own.filter(table__game__winner__isnull=False).exclude(exit__in=_GAVE_UP).exists():
            raise refusals.DealsSealed
    elif not ((table.deal_set and table.deal_set.is_public) or own.exists()):
        raise refusals.NotYourTable


def require_a_place(
    user: AnyUser, table: Table, seats: Sequence[Seat], *, has_link: bool = False
) -> None:
    """`table` may be a gathering's next one that is not stored yet."""
    if table.status == Table.Status.CANCELLED:
        raise refusals.TableClosed
    is_invited = require_a_welcome(user, table, seats, has_link=has_link)
    # Behind a link, the page shows a visitor the way to register instead.
    as_guest = not (member_of(user) or (has_link and not user.pk))
    name = guest_names.name_of(user)
    if as_guest and (obstacle := obstacle_to_a_guest(table, name, is_invited=is_invited)):
        raise obstacle
    if isinstance(user, User) and user.is_bot:
        bot_seats.require_a_place(user, table, is_invited=is_invited)
    _require_room(user, table, seats)
    if isinstance(user, User) and table.is_public and (bar := barred(user)):
        raise bar
    if is_invited:
        return
    if not is_in_range(rating_of(user, table), table):
        raise refusals.OutsideRatingRange
    if len(seats) + (invitees.holds() & invitees.at(table)).count() >= table.seat_count:
        raise refusals.SeatIsHeld


def obstacle_to_a_guest(table: Table, name: str, *, is_invited: bool) -> Refusal | None:
    """Also to a visitor, who would become one."""
    if not (table.admits_guests and (is_invited or table.is_public)):
        return refusals.MembersOnly()
    is_let_in = is_invited or name or signup_policy.admits(has_link=False)
    return None if is_let_in else guest_names.NoNewcomers()


def _require_room(user: AnyUser, table: Table, seats: Sequence[Seat]) -> None:
    """A gathering's next table grows, and keeps the seats of the last game's players."""
    if not table.is_waiting or (len(seats) >= table.seat_count and not table.is_rematch):
        raise refusals.TableFull
    if not table.is_rematch:
        return
    prospects = rematches.prospects_of(table.gathering_id)
    if not prospects.has_room_for(user.pk, table):
        raise refusals.TableFull
    # Or a newcomer would keep a player from their seat by sitting down first.
    if user.pk not in prospects.kept_for and relations.is_blocked(user, prospects.kept_for):
        raise refusals.Blocked


def barred(user: User) -> Refusal | None:
    """From games with strangers, for leaving too many unfinished."""
    if not (user.barred_until and user.is_barred):
        return None
    # Rounded up to a minute, and put into words only when the reader's language is known.
    return refusals.Barred(end=lazy(timeuntil, str)(user.barred_until + timedelta(seconds=59)))


def obstacle_to_sitting(user: User, table: Table, seats: Sequence[Seat]) -> Refusal | None:
    """For pages, which offer no seat that would be refused."""
    try:
        require_a_place(user, table, seats)
    except Refusal as refusal:
        return refusal
    return None


def why_unseated(user: AnyUser, table: Table, seats: Sequence[Seat]) -> Refusal:
    if table.has_game:
        # Such a seat changes hands only when its guest logs in or changes browser.
        return refusals.SeatMoved()
    unwelcome = why_unwelcome(user, table, seats)
    return refusals.SeatLostFor(reason=unwelcome.sentence) if unwelcome else refusals.SeatLost()


def why_unwelcome(user: AnyUser, table: Table, seats: Sequence[Seat]) -> Refusal | None:
    """A reason that also takes a seat away. The mere lack of an invitation is none."""
    try:
        require_a_welcome(user, table, seats)
    except refusals.NotYourTable as refusal:
        return refusal if isinstance(refusal, refusals.Unwelcome) else None
    return None


def is_in_range(rating: int, table: Table) -> bool:
    return (table.min_rating or 0) <= rating <= (table.max_rating or 10_000)


def rating_of(user: AnyUser, table: Table) -> int:
    return ratings_of([user.pk or 0])[user.pk or 0, table.rating_kind]


def ratings_of(user_ids: Iterable[int]) -> defaultdict[tuple[int, str], int]:
    """By user and kind. Somebody without one counts as a beginner."""
    stored = Rating.objects.filter(user__in=user_ids)
    values = {(each.user_id, each.kind): each.value for each in stored}
    return defaultdict(lambda: round(Skill().mu), values)


def require_a_welcome(
    user: AnyUser, table: Table, seats: Sequence[Seat], *, has_link: bool = False
) -> bool:
    """Refuses a user whom the table is not meant for. True for one who belongs there."""
    is_listed = not (table.is_rematch and table.is_waiting)
    if not isinstance(user, User):
        if not (has_link or (table.is_public and is_listed)):
            raise refusals.NotYourTable
        return has_link
    verdict = invitees.verdict_on(table, user.pk)
    if has_link and isinstance(verdict, refusals.NotAVisitor):
        verdict = True
    if isinstance(verdict, Refusal):
        raise verdict
    if relations.is_blocked(user, (each.user_id for each in seats)):
        raise refusals.Blocked
    if verdict or has_link or user.pk == table.host_id:
        return True
    if table.is_rematch and user.seats.filter(table__gathering=table.gathering_id).exists():
        return True
    if not table.is_public and user.pk == table.gathering.host_id:
        return True
    is_for_friends = table.access == Table.Access.FRIENDS
    if verdict is False or (
        is_listed
        and (
            table.is_public
            or (is_for_friends and relations.are_friends(user.pk, table.host_id or 0))
        )
    ):
        return False
    raise refusals.NotYourTable
