"""Whatever a crowd does, its groups stay together and each person stays one person."""

import os
from collections import Counter
from itertools import combinations

import pytest
from django.db import transaction
from django.db.models import Count

from accounts import guest_names, relations
from accounts.models import User
from competitions.models import Club, Result
from competitions.tournaments.access import may_organise
from games.models import Admission, Seat, Table
from tests.chinchon_site.people.crowd import Crowd

pytestmark = pytest.mark.exhaustive

SEEDS = range(int(os.environ.get("TEST_CROWDS", "1")))
STEPS = 150


def results():
    games = Seat.objects.filter(table__status="over").values_list("pk", "place", "total")
    lines = Result.objects.filter(meeting__is_done=True, entry__user__isnull=False)
    return {*games, *lines.values_list("meeting", "pk", "outcome")}


def running_games():
    with_people = Table.objects.filter(status="playing").annotate(people=Count("seats__user"))
    return set(Seat.objects.in_play().filter(table__in=with_people.filter(people__gt=1)))


def check_waiting_tables(crowd):
    waiting = list(Table.objects.waiting().filter(host__isnull=False))
    assert max(Counter(each.gathering_id for each in waiting).values(), default=0) <= 1
    for table in waiting:
        people = list(User.objects.filter(seats__table=table))
        assert [seat.number for seat in table.seats.all()] == list(range(table.seats.count()))
        assert 1 <= len(people) == len(set(people)) <= table.seat_count <= 8
        assert not any(relations.is_blocked(one, [two.pk]) for one, two in combinations(people, 2))
        assert not Admission.objects.filter(
            gathering=table.gathering_id, user__in=people, removed=True
        )
        if Table.objects.running().filter(gathering=table.gathering_id).exists():
            continue
        if len(people) > 1 and (table.pk, table.revision) not in crowd.tried:
            crowd.tried.add((table.pk, table.revision))
            with transaction.atomic():
                crowd.try_to_start(table)
                assert Table.objects.get(pk=table.pk).is_running
                transaction.set_rollback(True)


def check_nobody_is_listed_twice(companies):
    for company in companies:
        guests = [each.guest_name for each in company if each.guest_name]
        assert not any(guest_names.are_alike(*pair) for pair in combinations(guests, 2)), guests


def check_club(club):
    members = set(User.objects.filter(pk__in=club.members.values("user")))
    assert club.admins.exists()
    assert not club.memberships.filter(is_admin=True).exclude(state="member")
    shut_out = club.memberships.filter(state="refused").values("user")
    visitors = User.objects.filter(admissions__gathering__in=club.gatherings).exclude(
        pk__in=shut_out
    )
    assert set(User.objects.filter(seats__table__in=club.tables.waiting())) <= {*members, *visitors}
    for cup in club.tournaments.filter(finished_at=None):
        assert {entry.user for entry in cup.players} <= members
        assert not cup.organiser or may_organise(cup.organiser, cup) == (cup.organiser in members)
    return members


@pytest.mark.parametrize("seed", SEEDS)
def test_after_each_random_step_everything_holds(settings, clock, make_user, seed):
    settings.ACCOUNT_RATE_LIMITS = False
    crowd = Crowd(seed, clock, [make_user(name) for name in ("Ana", "Ivo", "Eva")])
    for number in range(STEPS):
        results_before, games_before = results(), running_games()
        deed = crowd.step()
        print(number, deed)
        assert results_before <= results()
        if deed in ("log_in", "change_browser", "rename", "act_as_admin", "leave_a_club", "block"):
            assert games_before <= running_games()
        check_waiting_tables(crowd)
        live = Table.objects.live()
        check_nobody_is_listed_twice(
            [
                *(check_club(club) for club in Club.objects.all()),
                *(User.objects.filter(seats__table=table) for table in live),
            ]
        )
    if seed == 0:
        # Or a change of the deeds could leave the usual run with nothing to check.
        assert crowd.returned
        assert Result.objects.filter(meeting__is_done=True).exists()
        assert Table.objects.filter(status="over", is_rematch=True).exists()
        assert Club.objects.filter(memberships__state="refused").exists()
