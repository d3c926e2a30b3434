"""What the players without a browser do, and time passing. `Visitors.scene` calls these."""

from datetime import timedelta
from random import Random

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.bots.levels import Level, choose
from games.engine.coming_back import offered_to
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.timeouts import timeout_moves
from games.models import Table
from games.play import log
from games.play.positions import read_position
from games.ranking import tally
from games.tables import seating
from games.tables.lock import changing
from games.tables.takeover import AWAY_AFTER
from lobby.models import Report
from tests import cast, deals, suspects


def session_for(name):
    """Makes the user, or frees one from an earlier test's table, rules and limit on writing."""
    user = User.objects.named(name).first() or User.objects.create_user(name)
    cast.get_up(user)
    user.chat_lines.all().delete()
    User.objects.filter(pk=user.pk).update(rules={})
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


def play_to_round(code, number):
    """Up to the first player's turn in that round. Whoever may come back does. Gives the seq."""

    def moves(position):
        state, made = position.state, []
        while (state.round.number, state.turn) != (number, 0):
            if returning := offered_to(state):
                made.append(Move(Kind.COME_BACK, returning[0]))
            elif state.turn is None:
                made.append(Move(Kind.DEAL))
            else:
                made.append(choose(Level.BASELINE, observe(state, state.turn), Random(0)))
            state = apply(state, made[-1])
        return made

    return log.play(read_position(Table.objects.get(code=code).pk), moves).state.seq


def chatter(code, count):
    """The players say so many short lines, in turn."""
    with changing(Table.objects.get(code=code).pk) as table:
        seats = list(table.seats.all())
        for number in range(count):
            table.chat_lines.create(user=seats[number % len(seats)].user, text=f"Hola {number}")


def time_out(code):
    """Plays what the sweep would play at the deadline."""
    position = read_position(Table.objects.get(code=code).pk)
    log.play(position, lambda position: timeout_moves(position.state))


def lengthen_absences(code):
    """Until the server lets the others act. Their pages count down by themselves."""
    table = Table.objects.get(code=code)
    table.seats.update(away_since=F("away_since") - AWAY_AFTER)
    Table.objects.filter(pk=table.pk).update(called_at=F("called_at") - AWAY_AFTER)


def empty_the_lobby():
    for table_id in Table.objects.waiting().values_list("pk", flat=True):
        with changing(table_id) as table:
            seating.cancel(table)


def waiting_tables(count):
    for number in range(count):
        session_for(name := f"Host{number}")
        cast.seated([User.objects.get(username=name)], seat_count=2)


def bot_at_its_table(name, loser):
    """It has won a game, and keeps a public table open."""
    bot = User.objects.named(name).get()
    cast.finished(bot, User.objects.named(loser).get(), bots_welcome=True)
    tally.count_waiting()
    cast.seated([bot], deals.PLAIN, seat_count=2, limit=1)


def close_reports():
    Report.objects.update(is_open=False)


def reported_cheat():
    cheat, *others = (User.objects.create_user(f"Player{number}") for number in range(7))
    for deal in range(36):
        pair = {others[deal % 6]: "normal", others[deal % 6 - 1]: "normal"}
        players = {cheat: "expert", others[deal % 2]: "normal"} if deal % 3 == 0 else pair
        for again in range(2):
            table = suspects.play(players, 2 * deal + again, suspects.like_a_person)
            Table.objects.filter(pk=table.pk).update(
                created_at=timezone.now() - timedelta(deal % 23)
            )
    Report.objects.create(accused=others[0], reason="insult", note="Called me names all game.")
    suspects.report_and_study(cheat)
    return cheat.pk
