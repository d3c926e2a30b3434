"""Storing what a move decides: a round's result, a player's place, the end of the game."""

import logging

from django.utils import timezone

from broadcast.nudges import Topic, nudge, nudge_followers
from games.announcements import announce_listing, revise_gatherings
from games.engine.cards import JOKER
from games.engine.coming_back import seated
from games.engine.dealing import dealt_hands
from games.engine.serialising import result_view
from games.engine.state import Phase, State
from games.engine.storing import Json
from games.models import Game, RoundResult, Seat, Table

logger = logging.getLogger(__name__)

# The sweep's wait doubles with each failure, so this gives a broken game about an hour.
MOST_FAILURES = 12


def settles_something(before: State, after: State) -> bool:
    return _ends_a_round(before, after) or frees_seats(before, after) or after.phase is Phase.OVER


def _ends_a_round(before: State, after: State) -> bool:
    return bool(after.round.result) and not before.round.result


def frees_seats(before: State, after: State) -> bool:
    return (seated(after), after.seats_in) != (seated(before), before.seats_in)


def record(game_id: int, before: State, after: State) -> None:
    if after.round.result and _ends_a_round(before, after):
        result = result_view(after.round.result, len(after.players), after.setup.deck)
        RoundResult.objects.create(
            game_id=game_id, number=after.round.number, result=result, **_jokers_dealt(after)
        )
    if frees_seats(before, after):
        for number, player in enumerate(after.players):
            Seat.objects.filter(table_id=game_id, number=number).update(
                active=number in seated(after),
                total=player.total,
                place=player.place,
                exit=player.exit or "",
            )
        nudge_players(game_id)
    if after.phase is Phase.OVER:
        finish(game_id, after.winner)


def _jokers_dealt(state: State) -> Json:
    jokers, hands = state.setup.deck.jokers, dealt_hands(state).items()
    if len(jokers) > 1:
        return {"jokers_to": [seat for seat, hand in hands for card in hand if card in jokers]}
    return {"joker_to": next((seat for seat, hand in hands if JOKER in hand), None)}


def nudge_players(game_id: int) -> None:
    """Their other pages say how the game stands, and so do the gathering's pages and tables."""
    seats = list(Seat.objects.filter(table_id=game_id).values_list("user", "table__gathering"))
    nudge(Topic.SEATS, *(user_id for user_id, _ in seats))
    for gathering_id in {gathering_id for _, gathering_id in seats}:
        nudge_followers("gathering", gathering_id)
        revise_gatherings([gathering_id], besides=game_id)


def finish(game_id: int, winner: int | None) -> None:
    Game.objects.filter(pk=game_id).update(
        finished_at=timezone.now(), winner=winner, deadline=None, awaited=0
    )
    Table.objects.filter(pk=game_id).update(
        status=Table.Status.OVER, paused_at=None, called_at=None
    )
    announce_listing()
    logger.info(
        "Game %s ends, won by %s", game_id, "nobody" if winner is None else f"seat {winner}"
    )


def give_up(game_id: int) -> None:
    """Ends a game whose log cannot be continued, so that its players can sit down elsewhere."""
    if Game.objects.filter(pk=game_id, finished_at=None).update(failures=MOST_FAILURES):
        Seat.objects.filter(table_id=game_id).update(active=False)
        nudge_players(game_id)
        finish(game_id, winner=None)
