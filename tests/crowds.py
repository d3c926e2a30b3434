"""Many two-player tables at once, made quickly."""

from random import Random
from uuid import uuid4

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from chinchon_site.settings import AUTHENTICATION_BACKENDS
from games.engine.moves import Kind, Move
from games.engine.play import apply
from games.engine.state import Phase
from games.live.frames import read_move_request
from games.models import ChatLine, Game, Gathering, LoggedMove, Seat, Table
from games.play import log
from games.play.deadlines import turn_time
from games.play.positions import read_position
from lobby.moderation import actions
from tests.positions import sensible_frame, view


def seat(count, computer="", in_round=1, most_moves=0, waiting=False, **options):
    """Running games, or tables `waiting` for sockets: each a code, and its people's sessions.

    Each is played up to `in_round`, and then for a random number of moves up to `most_moves`.
    """
    chance, made = Random(0), []
    options = {"seat_count": 2, "limit": 100, "seconds": 120} | options
    options["status"] = Table.Status.WAITING if waiting else Table.Status.PLAYING
    for _ in range(count):
        with transaction.atomic():
            users = [User.objects.create_user(uuid4().hex[:16]) for _ in range(2 - bool(computer))]
            table = Table.objects.create(
                host=users[0], gathering=Gathering.objects.create(host=users[0]), **options
            )
            for number, user in enumerate(users):
                table.seats.create(number=number, user=user, nonce="")
            if computer:
                table.seats.create(number=1, level=computer, nonce="", away_since=None)
            if not waiting:
                log.begin(table)
            if in_round > 1 or most_moves:
                _play_on(table, in_round, chance.randint(0, most_moves))
        made.append({"code": table.code, "sessions": list(map(log_in, users))})
    return made


def turns_lost(codes):
    lost = LoggedMove.objects.filter(game__table__code__in=codes, by="clock", kind="discard")
    return lost.count()


def start_the_clocks(codes, seconds):
    """Seating a crowd takes longer than a turn."""
    tables = Table.objects.filter(code__in=codes)
    tables.update(seconds=seconds, revision=F("revision") + 1)
    Game.objects.filter(table__in=tables).update(deadline=timezone.now() + turn_time(seconds))


def greet(codes):
    seats = Seat.objects.filter(table__code__in=codes)
    ChatLine.objects.bulk_create(
        ChatLine(table_id=seat.table_id, user_id=seat.user_id, text="Hello!") for seat in seats
    )


def abort(codes):
    for table in Table.objects.filter(code__in=codes):
        actions.abort(table)


def log_in(user):
    session = SessionStore()
    session[SESSION_KEY] = str(user.pk)
    session[BACKEND_SESSION_KEY] = AUTHENTICATION_BACKENDS[0]
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


def _play_on(table, in_round, more):
    position, moves = read_position(table.pk), []
    for before, move in _sensible_play(position.state):
        if before.round.number >= in_round and (more := more - 1) < 0:
            break
        moves.append(move)
    log.play(position, lambda _: moves)


def skip_to_the_last(table, count):
    """Makes all but the last moves of a game that plain players would play to its end."""
    log.play(
        read_position(table.pk),
        lambda position: [move for _, move in _sensible_play(position.state)][:-count],
    )


def _sensible_play(state):
    while state.phase is not Phase.OVER:
        if state.turn is None:
            move = Move(Kind.READY, len(state.round.ready))
        else:
            move = read_move_request(sensible_frame(view(state, state.turn)), state.turn).move
        yield state, move
        state = apply(state, move)
