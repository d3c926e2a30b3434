"""Sets the scene on a running site's database, for `Site.backstage`."""

import json
import os
import sys
import time
import traceback
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pkgutil import resolve_name
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "chinchon_site.settings"
django.setup()

from django.apps import apps
from django.core.mail import EmailMessage
from django.db import close_old_connections, connection
from django.test import Client
from django.utils import timezone

from accounts import relations, sanctions
from accounts.addresses import outbox as mail_queue
from accounts.models import OutgoingNotice, PushSubscription, User
from accounts.models.sanctions import FOR_GOOD
from accounts.push import outbox
from competitions import sweep
from competitions.challenges import making
from competitions.clubs import founding
from competitions.models import Challenge, Tournament
from competitions.tournaments import entering, organising
from games.engine.moves import By, Kind, Move, Pile
from games.live import chat
from games.models import DealSet, Game, Review, Seat, SweepMark, Table
from games.play import log
from games.play.positions import read_position
from games.tables import invitees
from lobby.moderation import actions
from tests import cast, crowds, tournaments
from tests.competitions import attempts


def session_for(name, **fields):
    """Makes the user, or frees one that an earlier test left at a table."""
    user = User.objects.named(name).first() or User.objects.create_user(name, **fields)
    cast.get_up(user)
    return cast.session_key(user)


def table_for(names, **options):
    return cast.seated([User.objects.named(name).get() for name in names], **options).code


def link_to_a_table(name):
    table = cast.seated([User.objects.create_user(name)], seat_count=2, access="invited")
    return f"/join/{invitees.make_link(table).token}/"


def impose(name, kind):
    sanctions.impose(User.objects.named(name).get(), kind, "Be kind", FOR_GOOD)


def replace_nickname(name):
    player = User.objects.named(name).get()
    actions.replace_nickname(player, "Rude", f"player#{player.pk}")


def user_id(name):
    return User.objects.named(name).get().pk


def forfeit(code, seat):
    position = read_position(Table.objects.get(code=code).pk)
    log.play(position, lambda _: [Move(Kind.FORFEIT, seat, by=By.CLOCK)])


def log_out(name):
    user = User.objects.named(name).get()
    user.set_unusable_password()
    user.save()


def ask_to_be_friends(asker, asked):
    relations.befriend(User.objects.create_user(asker), User.objects.named(asked).get())


def fix_deal(code, deal):
    cast.fix_deal(Table.objects.get(code=code), deal)


def crowd(count, **options):
    return crowds.seat(count, **options)


def skip_to_the_last_moves(code, count=8):
    """A move in a browser takes a tenth of a second, and a round can have 240."""
    table = Table.objects.get(code=code)
    crowds.skip_to_the_last(table, count)
    return cast.state_of(table).seq


def play_until(code, phase, most_moves=None):
    return cast.play_until(Table.objects.get(code=code), phase, most_moves).seq


def pass_turns(code, count):
    """Each player draws from the stock, and throws that card away."""
    table = Table.objects.get(code=code)
    for _ in range(count):
        state = cast.state_of(table)
        cast.make(table, Move(Kind.DRAW, state.turn, Pile.STOCK))
        cast.make(table, Move(Kind.DISCARD, state.turn, card=state.round.stock[0]))


def say(code, name, text):
    chat.say(Table.objects.get(code=code).pk, User.objects.named(name).get(), text)


def fall_due(codes, first, last):
    """Spreads the deadlines evenly between two timestamps, and gives them."""
    stamps = [first + (last - first) * index / len(codes) for index in range(len(codes))]
    for code, stamp in zip(codes, stamps, strict=True):
        Game.objects.filter(table__code=code).update(deadline=datetime.fromtimestamp(stamp, UTC))
    return stamps


def away_at(code):
    return [seat.name for seat in Seat.objects.filter(table__code=code).exclude(away_since=None)]


def last_sweep():
    return SweepMark.objects.get().swept_at.timestamp()


def resign(code, seat):
    cast.resign(Table.objects.get(code=code), seat)


def ask_for_reviews(codes):
    games = Game.objects.filter(table__code__in=codes)
    Review.objects.bulk_create(Review(game=game, seat=seat) for game in games for seat in (0, 1))


def reviews_waiting():
    return Review.objects.filter(findings__isnull=True).count()


def use_up_time_to_come(code):
    """Gives whether the table still waits."""
    seats = Seat.objects.filter(table__code=code, table__status=Table.Status.WAITING)
    seats.filter(nonce=None).update(away_since=timezone.now() - timedelta(hours=1))
    return seats.exists()


def club_of(name, names):
    users = [User.objects.named(each).first() or User.objects.create_user(each) for each in names]
    club = founding.found(users[0], name)
    for user in users[1:]:
        club.memberships.create(user=user)
    return club.code


def make_tournament(organiser, **fields):
    return tournaments.made(User.objects.named(organiser).get(), **fields).code


def enter_tournament(code, names):
    for name in names:
        user = User.objects.named(name).first() or User.objects.create_user(name)
        entering.join(Tournament.objects.get(code=code), user)


def decide_stage(code, besides=""):
    """All its tables but the one of the player named."""
    for table in tournaments.tables_of(Tournament.objects.get(code=code)):
        if table.is_waiting and besides not in cast.names_at(table):
            tournaments.decide(table)


def large_tournament(size, stages):
    """Gives its code and its players' sessions."""
    players = tournaments.field(size)
    made = tournaments.made(players[0], players, stages=stages, breaks="on", seconds=120)
    return made.code, list(map(crowds.log_in, players))


def seconds_to_pair(code):
    began = time.perf_counter()
    organising.give_the_word(Tournament.objects.get(code=code))
    return time.perf_counter() - began


def decide_table(code):
    tournaments.decide(Table.objects.get(code=code))


def decide_stage_at_random(code):
    tournament, chance = Tournament.objects.get(code=code), Random(code)
    for table in tournaments.tables_of(tournament):
        tournaments.decide(table, chance.choice(tournaments.people_at(table)))
    sweep.sweep()


def type_all_results(code):
    cup, client = Tournament.objects.get(code=code), Client(SERVER_NAME="localhost")
    client.force_login(cup.organiser)
    while cup.is_running:
        tournaments.first_wins(client, cup)
        if cup.is_running:
            organising.give_the_word(cup)


def games_counted(codes):
    """For each seat: its change of rating, and its player's rated games and statistics."""
    seats = Seat.objects.filter(table__code__in=codes)
    return list(
        seats.values_list("rating_change", "user__ratings__games", "user__statistics__counts")
    )


def fix_todays_deals(deal):
    attempts.todays(deal)


def play_challenge(path, name, level="baseline", resigns=False):
    key = path.split("/")[2]
    challenge = Challenge.objects.get(code=key) if key else making.daily(making.today())
    user = User.objects.named(name).first() or User.objects.create_user(name)
    return (
        attempts.resigned(challenge, user) if resigns else attempts.played(challenge, user, level)
    ).code


def play_out(code):
    return attempts.play_out(Table.objects.get(code=code)).seq


def make_today_yesterday():
    """As if a day had passed, and every challenge had closed. Gives that day."""
    yesterday = making.today() - timedelta(days=1)
    Challenge.objects.filter(day=making.today(), preset="standard").update(day=yesterday)
    Challenge.objects.update(open_until=timezone.now())
    DealSet.objects.update(revealed_at=timezone.now())
    return str(yesterday)


def subscribe_and_mail(name, subscription):
    user = User.objects.create_user(name)
    login = {"session_key": cast.session_key(user), "auth_hash": user.get_session_auth_hash()}
    user.push_subscriptions.create(language="en", **login, **subscription)
    mail_queue.put(EmailMessage("Hello", "A link", to=[f"{name}@example.com"]))


def notify(names):
    notice = outbox.Notice("tournament", "soon", "", "It starts", "/", timedelta(hours=1))
    for name in names:
        outbox.put(notice, [User.objects.member(name).pk])


def attempts_to_notify(name):
    return OutgoingNotice.objects.get(subscription__user__username=name).attempts


def sites_of_subscriptions():
    return list(PushSubscription.objects.values_list("site_url", flat=True))


def sqlite_pragma(name):
    return connection.cursor().execute(f"PRAGMA {name}").fetchone()[0]


def row_counts():
    kept = (model for model in apps.get_models() if not model._meta.proxy)
    return {model._meta.label: model._base_manager.count() for model in kept}


def make_moderator(name):
    cast.make_moderator(User.objects.named(name).get())


def games_against_computers(name, count):
    """Matches against each level in turn. Gives the last one's code."""
    user = User.objects.get(username=name)
    for deal, level in zip(range(count), cycle(("easy", "normal", "expert"))):
        table = cast.playing([user], deal, computers=[level], limit=0, rounds=3, access="invited")
        cast.play_until(table, "over")
    return table.code


def finish_games(games):
    """Each is the winner's name and the loser's."""
    for names in games:
        cast.finished(
            *(User.objects.named(name).first() or User.objects.create_user(name) for name in names)
        )


def blundered_game(names):
    """A short game in which the first player throws the joker away instead of closing."""
    users = [User.objects.named(name).get() for name in names]
    return cast.blundered(users).code


def set_time_left(code, seconds, **only_if):
    Game.objects.filter(pk=Game.objects.get(table__code=code).pk, **only_if).update(
        deadline=timezone.now() + timedelta(seconds=seconds)
    )


if __name__ == "__main__":
    for line in sys.stdin:
        function, arguments, options = json.loads(line)
        try:
            # PostgreSQL may have been killed since the last call.
            if pool := getattr(connection, "pool", None):
                pool.check()
            # A test's own function is named as `module:function`.
            found = resolve_name(function) if ":" in function else globals()[function]
            answer = {"value": found(*arguments, **options)}
        except Exception:
            answer = {"error": traceback.format_exc()}
        close_old_connections()
        print(json.dumps(answer), flush=True)
