"""Simulated players, whose moves are stored with the times that they would have taken."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from games.bots.duel import move_between_rounds
from games.bots.levels import choose
from games.engine.observation import observe
from games.engine.play import apply
from games.models import LoggedMove
from games.play import log
from games.play.positions import read_position
from lobby.evidence import studying
from lobby.models import Report
from tests import cast


def like_a_person(chance):
    return chance.lognormvariate(1.3, 0.6)


def play(players, deal, seconds=lambda chance: 4, limit=1):
    """`players` are users with the levels that they play like."""
    table, chance = cast.playing(list(players), deal, limit=limit), Random(deal)

    def moves(position):
        state, made = position.state, []
        while state.winner is None:
            if state.turn is None:
                made.append(move_between_rounds(state))
            else:
                level = list(players.values())[state.turn]
                made.append(choose(level, observe(state, state.turn), chance))
            state = apply(state, made[-1])
        return made

    log.play(read_position(table.pk), moves)
    stored, now = list(LoggedMove.objects.filter(game=table.pk).order_by("seq")), timezone.now()
    for move in stored:
        move.played_at = now = now + timedelta(seconds=seconds(chance))
    LoggedMove.objects.bulk_update(stored, ["played_at"])
    return table


def report_and_study(*players):
    for player in players:
        Report.objects.create(accused=player, reason="cheating")
    studying.plan(timezone.now())
    while studying.study_some():
        pass
