"""What the players without a browser do, and time passing. `Visitors.scene` calls these."""

from django.db.models import F

from accounts.models import User
from games.engine.moves import Kind, Move, Pile
from games.engine.timeouts import timeout_moves
from games.models import Table
from games.play import log
from games.play.positions import read_position
from games.tables.takeover import AWAY_AFTER
from tests import cast


def session_for(name):
    """Makes the user, or frees one from an earlier test's table and its limit on writing fast."""
    user = User.objects.named(name).first() or User.objects.create_user(name)
    cast.get_up(user)
    user.chat_lines.all().delete()
    return cast.session_key(user)


def resigned_game(names):
    for name in names:
        session_for(name)
    return cast.finished(*(User.objects.named(name).get() for name in names), rated=False).code


def play_turn(code, kind, card):
    """Draws from the stock, and then discards this card or closes with it."""
    table = Table.objects.get(code=code)
    seat = cast.state_of(table).turn
    cast.make(table, Move(Kind.DRAW, seat, Pile.STOCK))
    cast.make(table, Move(Kind[kind.upper()], seat, card=card))


def time_out(code):
    """Plays what the sweep would play at the deadline."""
    position = read_position(Table.objects.get(code=code).pk)
    log.play(position, lambda position: timeout_moves(position.state))


def lengthen_absences(code):
    """Until the server lets the others act. Their pages count down by themselves."""
    table = Table.objects.get(code=code)
    table.seats.update(away_since=F("away_since") - AWAY_AFTER)
    Table.objects.filter(pk=table.pk).update(called_at=F("called_at") - AWAY_AFTER)
