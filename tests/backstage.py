"""Sets the scene on a running site's database, for `Site.backstage`."""

import json
import os
import sys
import traceback
from datetime import UTC, datetime, timedelta

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "chinchon_site.settings"
django.setup()

from django.db import close_old_connections  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import User  # noqa: E402
from games.models import Game, Review, Seat  # noqa: E402
from tests import cast, crowds  # noqa: E402


def session_for(name, **fields):
    """Makes the user, or frees one that an earlier test left at a table."""
    user = User.objects.named(name).first() or User.objects.create_user(name, **fields)
    cast.get_up(user)
    return cast.session_key(user)


def table_for(names, **options):
    return cast.seated([User.objects.named(name).get() for name in names], **options).code


def crowd(count, **options):
    return crowds.seat(count, **options)


def fall_due(codes, first, last):
    """Spreads the deadlines evenly between two timestamps, and gives them."""
    stamps = [first + (last - first) * index / len(codes) for index in range(len(codes))]
    for code, stamp in zip(codes, stamps, strict=True):
        Game.objects.filter(table__code=code).update(deadline=datetime.fromtimestamp(stamp, UTC))
    return stamps


def ask_for_reviews(codes):
    games = Game.objects.filter(table__code__in=codes)
    Review.objects.bulk_create(Review(game=game, seat=seat) for game in games for seat in (0, 1))


def reviews_waiting():
    return Review.objects.filter(findings__isnull=True).count()


def games_counted(codes):
    """For each seat: its change of rating, and its player's rated games and statistics."""
    seats = Seat.objects.filter(table__code__in=codes)
    return list(
        seats.values_list("rating_change", "user__ratings__games", "user__statistics__counts")
    )


def make_moderator(name):
    cast.make_moderator(User.objects.named(name).get())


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


def set_time_left(code, seconds):
    Game.objects.filter(table__code=code).update(
        deadline=timezone.now() + timedelta(seconds=seconds)
    )


if __name__ == "__main__":
    for line in sys.stdin:
        function, arguments, options = json.loads(line)
        try:
            answer = {"value": globals()[function](*arguments, **options)}
        except Exception:
            answer = {"error": traceback.format_exc()}
        close_old_connections()
        print(json.dumps(answer), flush=True)
