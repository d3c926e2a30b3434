"""An observation as the JSON of the socket protocol."""

from itertools import accumulate

from games.engine.cards import CardSet, Deck, by_rank, deck_for
from games.engine.closing import Close, closes_but_for_its_jokers, closing_cards
from games.engine.endings import ending_of
from games.engine.grown_melds import with_grown_melds
from games.engine.layouts import best_layout
from games.engine.legal import legal_moves
from games.engine.melds import arranged, melds_in
from games.engine.observation import Observation
from games.engine.showdown import Result, ScoredHand
from games.engine.state import Comeback, Event, Phase
from games.engine.storing import Json
from games.engine.story import best_moment, course_of, is_in_danger
from games.engine.timeouts import misses_left

# More at a larger table: enough to show one whole turn of each player.
RECENT_MOVES = 8


def game_view(seen: Observation, since: int | None = None, has_whole_round: bool = False) -> Json:
    """`since` is the seq of the viewer's last view, if moves after it may have been missed."""
    deck = deck_for(seen.rules)
    recent = max(RECENT_MOVES, 2 * len(seen.players), len(seen.events) * has_whole_round)
    result = seen.result and result_view(seen.result, len(seen.players), deck)
    earlier = () if since is None else seen.events[:-recent]
    comebacks, hand = _comebacks(seen), _hand_view(seen, deck)
    return {
        "seq": seen.seq,
        "step": seen.step_seq,
        "phase": seen.phase.value,
        "round": seen.round,
        "turn": seen.turn,
        "you": seen.seat,
        **hand,
        "legal": legal_moves(seen, hand["close_with"]),
        "turned_up": seen.first_discard,
        "discard": seen.top_discard,
        "discard_below": seen.discard_below,
        "discards": seen.discards_size,
        "stock": seen.stock_size,
        "moves": [_event_view(event) for event in seen.events[-recent:]],
        "earlier_moves": [_event_view(event) for event in earlier if event.seq > (since or 0)],
        "sheet": [list(row) for row in seen.sheet],
        "result": result and with_grown_melds(result, deck),
        "winner": seen.winner,
        "stopped_by": seen.aborted_by,
        "ending": ending_of(seen)._asdict() if seen.phase is Phase.OVER else None,
        "come_back_at": seen.come_back_at,
        "comebacks": comebacks,
        "story": _story(seen, comebacks) if seen.phase is Phase.OVER else None,
        "seats": [
            {
                "total": player.total,
                "cards": seen.hand_sizes[seat],
                "out": player.exit is not None,
                "in_danger": is_in_danger(player, seen.limit),
                "exit": player.exit,
                "place": player.place,
                "ready": seat in seen.ready,
                "may_come_back": seat in seen.may_come_back,
                "came_back": player.came_back,
                "misses": player.misses,
                "misses_left": misses_left(player, seen.rules),
            }
            for seat, player in enumerate(seen.players)
        ],
    }


def waiting_view(seats: int, you: int | None) -> Json:
    """A table with no game yet, in the same shape."""
    seat = {"total": 0, "cards": 0, "misses": 0} | dict.fromkeys(
        ("out", "in_danger", "ready", "may_come_back", "came_back"), False
    )
    return {
        **dict.fromkeys(("seq", "step", "round", "points", "discards", "stock"), 0),
        **dict.fromkeys(("turn", "discard", "discard_below", "result", "winner", "ending")),
        **dict.fromkeys(("stopped_by", "come_back_at", "no_close", "closing_layout", "story")),
        "turned_up": None,
        **{key: [] for key in ("comebacks", "earlier_moves", "legal")},
        **{key: [] for key in ("hand", "melds", "close_with", "chinchon_with", "moves", "sheet")},
        "phase": Phase.WAITING.value,
        "you": you,
        "layout": {"melds": [], "left": []},
        "seats": [seat | dict.fromkeys(("exit", "place", "misses_left")) for _ in range(seats)],
    }


def result_view(result: Result, seats: int, deck: Deck) -> Json:
    hands = (result.hands.get(seat) for seat in range(seats))
    return {
        "closer": result.closer,
        "chinchon": result.chinchon,
        "players": [_scored_view(hand, deck) if hand else None for hand in hands],
    }


def _story(seen: Observation, comebacks: list[Json]) -> Json:
    course = course_of(seen, {(each["seat"], each["round"]): each["points"] for each in comebacks})
    return {"course": course, "best_moment": best_moment(seen, course)}


def _comebacks(seen: Observation) -> list[Json]:
    return [
        {"seat": seat, **comeback._asdict()}
        for seat, player in enumerate(seen.players)
        if player.came_back
        for comeback in player.comebacks or [_comeback_by_the_sheet(seen, seat)]
    ]


def _comeback_by_the_sheet(seen: Observation, seat: int) -> Comeback:
    """A deal that 0.1.0 stored says only that the player came back."""
    totals = list(accumulate(row[seat] or 0 for row in seen.sheet))
    went_out = next(index for index, total in enumerate(totals) if total > seen.limit)
    points = seen.players[seat].total - totals[-1]
    return Comeback(went_out + 1, points, totals[went_out] + points)


def _scored_view(hand: ScoredHand, deck: Deck) -> Json:
    left_points = [deck.points(deck.pack([card])) for card in hand.left]
    return {
        "points": hand.points,
        "melds": [list(meld) for meld in hand.melds],
        "laid_off": [lay_off.card for lay_off in hand.lay_offs],
        "left": list(hand.left),
        "laid_on": [{"seat": lay_off.seat, "meld": lay_off.meld} for lay_off in hand.lay_offs],
        "left_points": left_points,
        "bonus": hand.points - sum(left_points),
    }


def _hand_view(seen: Observation, deck: Deck) -> Json:
    hand = deck.pack(seen.hand)
    best = best_layout(hand, deck)
    discarding = seen.phase is Phase.DISCARD and seen.turn == seen.seat
    closes = closing_cards(hand, deck) if discarding and best.melds else {}
    no_close = None
    if closes and seen.is_too_early_to_close:
        closes, no_close = {}, "first_turn"
    elif discarding and not closes and closes_but_for_its_jokers(hand, deck):
        no_close = "jokers"
    melds = {meld: arranged(meld, deck) for meld in melds_in(hand, deck)}
    closing = {deck.unpack(card)[0]: close for card, close in closes.items()}
    return {
        "hand": list(seen.hand),
        # Twins would list a meld twice.
        "melds": list(map(list, dict.fromkeys(melds.values()))),
        "layout": {
            "melds": [list(melds[meld]) for meld in best.melds],
            "left": sorted(deck.unpack(best.left), key=by_rank),
        },
        "points": best.points,
        "close_with": list(closing),
        "chinchon_with": [card for card, close in closing.items() if close.chinchon],
        "no_close": no_close,
        "closing_layout": _closing_layout(*next(iter(closes.items())), deck) if closes else None,
    }


def _closing_layout(card: CardSet, close: Close, deck: Deck) -> Json:
    """It may differ from the cheapest layout of the eight cards."""
    return {
        "melds": [list(arranged(meld, deck)) for meld in close.layout.melds],
        "left": [*sorted(deck.unpack(close.layout.left), key=by_rank), *deck.unpack(card)],
        "points": close.layout.points + deck.points(card),
    }


def _event_view(event: Event) -> Json:
    return {
        "seq": event.seq,
        "type": str(event.kind),
        "seat": event.seat,
        "pile": event.pile,
        "card": event.card,
        "missed": event.missed,
    }
