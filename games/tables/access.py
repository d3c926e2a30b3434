"""Who may see a table, and who may sit at it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.http import Http404
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.timesince import timeuntil

from accounts import relations
from accounts.models import AnyUser, User
from accounts.refusals import Refusal
from games.engine.state import Exit
from games.models import Rating, Seat, Table
from games.ranking.skill import Skill
from games.tables import invitees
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


def require_a_view(user: AnyUser, table: Table, seats: Sequence[Seat]) -> None:
    if table.status == Table.Status.CANCELLED:
        raise refusals.TableClosed
    if seat_of(user, seats):
        return
    if table.is_contest:
        _require_sight_of_shared_deals(user, table, seats)
        return
    _require_a_welcome(user, table, seats)
    if table.status == Table.Status.PLAYING and not table.watchable:
        raise refusals.NoSpectators
    if table.status == Table.Status.OVER and not table.is_public:
        raise refusals.NotYourTable


def _require_sight_of_shared_deals(user: AnyUser, table: Table, seats: Sequence[Seat]) -> None:
    """Who may see the cards of a game on a deal set, besides its own players."""
    if table.status != Table.Status.OVER:
        raise refusals.NoSpectators
    if relations.is_blocked(user, (each.user_id for each in seats)):
        raise refusals.NotYourTable
    own = Seat.objects.filter(user=user.pk or 0, table__deal_set=table.deal_set_id)
    if table.is_sealed:
        # Resigning is not enough, or one tap would show every round's cards.
        if not own.filter(table__game__winner__isnull=False).exclude(exit__in=_GAVE_UP).exists():
            raise refusals.DealsSealed
    elif not ((table.deal_set and table.deal_set.is_public) or own.exists()):
        raise refusals.NotYourTable


def require_a_place(
    user: User, table: Table, seats: Sequence[Seat], *, has_link: bool = False
) -> None:
    if table.status == Table.Status.CANCELLED:
        raise refusals.TableClosed
    if user.is_guest and not is_open_to_guest(user, table, has_link=has_link):
        raise refusals.MembersOnly
    is_host = user.pk == table.host_id
    is_invited = is_host or _require_a_welcome(user, table, seats, has_link)
    if not table.is_waiting or len(seats) >= table.seat_count:
        raise refusals.TableFull
    if table.is_public and (bar := barred(user)):
        raise bar
    if is_invited:
        return
    if not is_in_range(rating_of(user, table), table):
        raise refusals.OutsideRatingRange
    if len(seats) + invitees.holds().filter(table=table).count() >= table.seat_count:
        raise refusals.SeatIsHeld


def barred(user: User) -> Refusal | None:
    """From games with strangers, for leaving too many unfinished."""
    if not (user.barred_until and user.is_barred):
        return None
    # Rounded up to a minute, and put into words only when the reader's language is known.
    return refusals.Barred(end=lazy(timeuntil, str)(user.barred_until + timedelta(seconds=59)))


def is_open_to_guest(guest: User, table: Table, *, has_link: bool = False) -> bool:
    """A guest sits only at an unrated table that they opened, were linked to, or played before."""
    if table.rated:
        return False
    if has_link or guest.pk == table.host_id:
        return True
    was_linked = invitees.welcome().filter(table=table, user=guest).exists()
    return was_linked or guest.seats.filter(table=table.rematch_of_id or 0).exists()


def obstacle_to_sitting(user: User, table: Table, seats: Sequence[Seat]) -> Refusal | None:
    """For pages, which offer no seat that would be refused."""
    try:
        require_a_place(user, table, seats)
    except Refusal as refusal:
        return refusal
    return None


def is_in_range(rating: int, table: Table) -> bool:
    return (table.min_rating or 0) <= rating <= (table.max_rating or 10_000)


def rating_of(user: User, table: Table) -> int:
    return ratings_of([user.pk])[user.pk, table.rating_kind]


def ratings_of(user_ids: Iterable[int]) -> defaultdict[tuple[int, str], int]:
    """By user and kind. Somebody without one counts as a beginner."""
    stored = Rating.objects.filter(user__in=user_ids)
    values = {(each.user_id, each.kind): each.value for each in stored}
    return defaultdict(lambda: round(Skill().mu), values)


def _require_a_welcome(
    user: AnyUser, table: Table, seats: Sequence[Seat], has_link: bool = False
) -> bool:
    """Refuses a user whom the table is not meant for. True for one whom the host invited."""
    if not isinstance(user, User):
        if not table.is_public or (table.rematch_of_id and table.is_waiting):
            raise refusals.NotYourTable
        return False
    entry = table.admissions.filter(user=user).first()
    if (entry and entry.removed) or relations.is_blocked(user, (each.user_id for each in seats)):
        raise refusals.NotYourTable
    if has_link:
        return True
    if entry and entry.until > timezone.now():
        return entry.by_host
    if table.rematch_of_id and table.is_waiting:
        if user.seats.filter(table=table.rematch_of_id).exists():
            return True
    elif table.is_public or (
        table.access == Table.Access.FRIENDS and relations.are_friends(user.pk, table.host_id or 0)
    ):
        return False
    raise refusals.NotYourTable
