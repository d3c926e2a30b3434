"""Moving a guest's games to the account that they log in to, or to their other browser."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import guests, sanctions
from accounts.models import User
from broadcast.nudges import Topic, nudge, nudge_about
from games.announcements import revise, revise_series
from games.models import Admission, Game, Seat, Table
from games.play import pauses
from games.ranking import boards, tally
from games.tables import deal_sets, rematches, seating
from games.tables.lock import changing


def after_login(request: HttpRequest, user: User, **kwargs: Any) -> None:
    guest = guests.take_former_guest(request)
    if guest and hand_over(guest, user):
        messages.success(request, _("The games that you played as a guest are in your account."))


@transaction.atomic
def hand_over(guest: User, member: User) -> int:
    """Gives the number of games. One that both of them sat in stays the guest's.

    So does one on deals that the member has played too, which would be a second attempt.
    """
    deal_sets.lock_players([guest, member])
    repeated = deal_sets.played_by_both(guest, member)
    games = move_games(guest, member, Table.objects.exclude(pk__in=repeated))
    for table in seating.unfinished_tables(guest).filter(pk__in=repeated):
        seating.leave_table(table, guest)
    sanctions.pass_on(guest, member)
    guests.logging_in.send(User, guest=guest, member=member)
    nudge_about(member.pk)
    if not guest.seats.exists():
        guest.hosted_tables.update(host=member)
        guest.chat_lines.update(user=member)
        guest.delete()
    return games


@transaction.atomic
def move_games(guest: User, heir: User, among: QuerySet[Table]) -> int:
    """Gives the number of games."""
    tables = among.filter(seats__user=guest).exclude(seats__user=heir)
    others = Seat.objects.filter(table__in=tables, user__isnull=False).exclude(user=guest)
    has_shared_results = others.filter(table__status=Table.Status.OVER).exists()
    if has_shared_results:
        boards.take_lock()
    _make_room(guest, heir, tables)
    ids = list(tables.values_list("pk", flat=True))
    revise_series(rematches.last_series_of([guest.pk]))
    for table in seating.unfinished_tables(guest).filter(pk__in=ids):
        revise(table.pk)
    guest.hosted_tables.filter(pk__in=ids).update(host=heir)
    guest.seats.filter(table__in=ids).update(user=heir)
    guest.chat_lines.filter(table__in=ids).update(user=heir)
    Admission.objects.filter(table__in=ids, user=guest).delete()
    nudge(Topic.SEATS, guest.pk, heir.pk)
    games = Game.objects.filter(pk__in=ids)
    if not has_shared_results:
        # They are counted again, for the heir. Nobody else was counted for them.
        return games.update(tally_number=None)
    for user in (guest, heir):
        tally.recount(user.pk)
    return games.count()


def _make_room(guest: User, heir: User, tables: QuerySet[Table]) -> None:
    """The heir cannot hold two seats, so a game with people is paused and any other is left."""
    running = seating.active_table(guest)
    if not (running and seating.active_table(heir) and tables.filter(pk=running.pk).exists()):
        return
    with changing(running.pk) as running:
        people = running.seats.filter(user__isnull=False)
        if running.has_game and running.policy.may_pause and people.count() > 1:
            pauses.pause(running, people.get(user=guest).number)
        else:
            seating.leave_table(running, guest)
