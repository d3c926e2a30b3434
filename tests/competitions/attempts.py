"""Playing a challenge's game without a socket."""

from dataclasses import replace
from random import Random

from competitions import sweep
from competitions.challenges import making, playing
from games.bots.levels import Level, choose
from games.computers import turns
from games.engine.moves import By, Kind, Move
from games.engine.observation import observe
from games.engine.play import apply
from games.models import Table
from games.play import log
from games.play.positions import read_position
from tests import cast

FIVE_ROUNDS = 7
"""The expert leads. Nobody makes a Chinchón, and playing as the expert beats the baseline."""


EXPERTS_CHINCHON = 26
"""The expert makes one against the baseline."""


def fix_deals(challenge, deal=FIVE_ROUNDS):
    challenge.deal_set.secret = deal.to_bytes(32).hex()
    challenge.deal_set.save()
    return challenge


def todays(deal=FIVE_ROUNDS):
    return fix_deals(making.daily(making.today()), deal)


def table_at(redirect):
    assert redirect.url.startswith("/tables/"), redirect.url
    return Table.objects.get(code=redirect.url.split("/")[2])


def own_move(state, level=Level.BASELINE):
    if state.turn is None:
        return Move(Kind.READY, 0)
    return replace(choose(level, observe(state, 0), Random(0)), by=By.PLAYER)


def play_out(table, level=Level.BASELINE, until_round=None):
    """Both seats move, to the game's end or to the deal of a round."""

    def moves(position):
        state, made = position.state, []
        while state.phase != "over" and state.round.number != until_round:
            for move in turns.moves_for(state, 1, Level.EXPERT) or [own_move(state, level)]:
                made.append(move)
                state = apply(state, move)
        return made

    return log.play(read_position(table.pk), moves).state


def played(challenge, user, level=Level.BASELINE):
    table = playing.play(challenge, user)
    play_out(table, level)
    sweep.read_finished_games()
    return table


def resigned(challenge, user, in_round=1):
    table = playing.play(challenge, user)
    play_out(table, until_round=in_round)
    cast.resign(table, 0)
    sweep.read_finished_games()
    return table


def board(client, path="/daily/"):
    sweep.read_finished_games()
    players = client.get(f"{path}board.json").json()["players"]
    return [(each["place"], each["name"], each["outcome"]) for each in players]
