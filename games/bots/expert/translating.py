"""The engine's cards, rules and observations, as the expert's features take them."""

from functools import cache

from games.bots.expert.features.memory import DISCARD, NO_CARD, STOCK, TAKE, Sight
from games.bots.expert.features.pack import FIRST_PRINTED_JOKER, PLACES, Pack, Place
from games.engine.cards import PRINTED_JOKERS, Card, deck_for
from games.engine.moves import Kind
from games.engine.observation import Observation
from games.engine.rules import HAND_SIZE, Rules
from games.engine.state import Phase


@cache
def places_for(rules: Rules) -> dict[Card, Place]:
    deck = deck_for(rules)
    printed = {card: FIRST_PRINTED_JOKER + index for index, card in enumerate(PRINTED_JOKERS)}
    return {card: printed.get(card, deck.pack([card]).bit_length() - 1) for card in deck.cards}


@cache
def pack_for(rules: Rules) -> Pack:
    deck, places = deck_for(rules), places_for(rules)
    points = {place: deck.points(deck.pack([card])) for card, place in places.items()}
    jokers = {places[card] for card in deck.jokers}
    return Pack(
        cards=sum(1 << place for place in points),
        joker=sum(1 << place for place in jokers),
        decks=rules.decks,
        size=len(deck.cards),
        ranks=len(rules.ranks),
        jokers=len(deck.jokers),
        points=[points.get(place, 0) for place in range(PLACES)],
        worth_at_most=[
            sum(1 << place for place in points.keys() - jokers if points[place] <= most)
            for most in range(rules.joker_points + 1)
        ],
        close_at_most=rules.close_at_most,
        most_left=rules.close_at_most if rules.close_with_several_left else 1,
        most_jokers=HAND_SIZE if rules.close_with_two_jokers else 1,
        close_in_first_turn=rules.close_in_first_turn,
        bonus_with_seven=rules.closing_points,
        bonus_with_cards_left=0 if rules.bonus_needs_seven else rules.closing_points,
        joker_run_points=rules.joker_run_points,
        jokers_run_points=rules.jokers_run_points,
        fewest_to_lay_off=1 if rules.lay_off_single_card else 2,
    )


def sight_of(seen: Observation) -> Sight:
    """Of a seat that must draw or discard."""
    assert seen.seat is not None
    places, sizes, must_draw = places_for(seen.rules), seen.hand_sizes, seen.phase is Phase.DRAW
    cards = [*seen.hand, seen.top_discard] if must_draw and seen.top_discard else seen.hand
    order = [(seen.seat + step) % len(sizes) for step in range(1, len(sizes))]
    rivals = [seat for seat in order if sizes[seat]]
    leavers = [event for event in seen.events if event.kind in (Kind.RESIGN, Kind.FORFEIT)]
    return Sight(
        hand=[places[card] for card in cards],
        must_draw=must_draw,
        seat=seen.seat,
        rivals=rivals,
        dealt_in=1 + len(rivals) + len(leavers),
        first_discard=places[seen.first_discard],
        log=_log_of(seen, places),
    )


def _log_of(seen: Observation, places: dict[Card, Place]) -> list[tuple[int, int, Place]]:
    log, top = [], places[seen.first_discard]
    for event in seen.events:
        if event.card and event.kind is Kind.DISCARD:
            top = places[event.card]
            log.append((event.seat, DISCARD, top))
        elif event.kind is Kind.DRAW:
            log.append((event.seat, *((TAKE, places[event.card]) if event.card else (STOCK, top))))
            top = NO_CARD
    return log
