"""What a site gathers over months, made in a few seconds. For `Site.backstage`."""

from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from competitions.clubs import founding
from competitions.models import Club, Membership
from games.engine.state import Phase
from games.models import Game, Gathering, RebuildRequest, RoundResult, Seat, Table
from games.ranking import rebuilding, tally
from tests import cast, crowds, deals


def _users(count, **fields):
    names = (uuid4().hex[:16] for _ in range(count))
    return User.objects.bulk_create(
        User(username=name, nickname_key=name, search_key=name, **fields) for name in names
    )


@transaction.atomic
def _finished_games(pairs, **options):
    """The first of each pair has won. Every game has the rounds of one that was really played."""
    model = cast.playing(_users(2), deals.PLAIN, limit=50)
    while cast.play_until(model, Phase.OVER).phase is not Phase.OVER:
        pass
    rounds, then = list(model.game.rounds.values("number", "result")), timezone.now()
    gatherings = Gathering.objects.bulk_create(Gathering() for _ in pairs)
    options |= {"seat_count": 2, "limit": 100, "seconds": 60, "status": Table.Status.OVER}
    then -= timedelta(days=20)
    tables = Table.objects.bulk_create(
        Table(gathering=gathering, host=pair[0], created_at=then, **options)
        for gathering, pair in zip(gatherings, pairs, strict=True)
    )
    Seat.objects.bulk_create(
        Seat(table=table, number=at, user=user, place=at + 1, active=False, started_at=then)
        for table, pair in zip(tables, pairs, strict=True)
        for at, user in enumerate(pair)
    )
    ended = {"seq": 0, "last_deal": {}, "winner": 0, "started_at": then, "finished_at": then}
    games = Game.objects.bulk_create(Game(table=each, rated=each.rated, **ended) for each in tables)
    RoundResult.objects.bulk_create(
        RoundResult(game=game, **row) for game in games for row in rounds
    )
    return tables


def _pairs(users, count):
    chance = Random(0)
    return [chance.sample(users, 2) for _ in range(count)]


def guests_who_played(count):
    guests = _users(count, is_guest=True, last_login=timezone.now())
    _finished_games(list(zip(guests[::2], guests[1::2], strict=True)), access="invited")
    tally.count_waiting()


def let_guests_grow_old():
    User.objects.filter(is_guest=True).update(last_login=timezone.now() - timedelta(days=20))


def guests_left():
    return User.objects.filter(is_guest=True, is_active=True).count()


def rated_games(count, players):
    _finished_games(_pairs(_users(players), count), rated=True)
    tally.count_waiting()


def void_the_first_game():
    first = Game.objects.filter(rated=True, voided=False).order_by("tally_number")[0]
    assert rebuilding.void(Game.objects.filter(pk=first.pk))


def is_rebuild_due():
    return RebuildRequest.objects.exists()


def club(members, games):
    """Gives its address, and a member's session."""
    users = _users(members)
    made = founding.found(users[0], "Los Primos")
    Membership.objects.bulk_create(Membership(club=made, user=user) for user in users[1:])
    tables = _finished_games(_pairs(users, games), access="invited", kind="casual")
    # A club's tables follow each other in a few gatherings.
    Table.objects.filter(pk__in=[each.pk for each in tables]).update(gathering=made.gatherings[0])
    Game.objects.update(tally_number=F("pk"))
    return made.get_absolute_url(), crowds.log_in(users[-1])


def finish_a_game_in(address):
    found = Club.objects.get(code=address.split("/")[2])
    users = [each.user for each in found.members[:2]]
    table = cast.playing(users, access="invited")
    cast.count_for(found, table)
    cast.resign(table, 1)
