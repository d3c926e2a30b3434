"""The melds of a result as they lie after the lay-offs.

This is added when a result is shown. Stored results and records do without it.
"""

from collections import defaultdict

from games.engine.cards import Card, Deck
from games.engine.melds import arranged
from games.engine.storing import Json


def with_grown_melds(result: Json, deck: Deck) -> Json:
    joined: dict[tuple[int, int], list[tuple[Card, int]]] = defaultdict(list)
    for seat, hand in enumerate(result["players"]):
        for card, on in zip(hand["laid_off"], hand["laid_on"], strict=True) if hand else ():
            joined[on["seat"], on["meld"]].append((card, seat))

    def grown(seat: int, hand: Json) -> Json:
        melds = [
            _grown(meld, seat, joined[seat, index], deck)
            for index, meld in enumerate(hand["melds"])
        ]
        return hand | {"grown": melds}

    players = [hand and grown(seat, hand) for seat, hand in enumerate(result["players"])]
    return result | {"players": players}


def _grown(meld: list[Card], owner: int, joined: list[tuple[Card, int]], deck: Deck) -> list[Json]:
    """Each card of a meld in its place, with the seat that laid it."""
    if not joined:
        return [{"card": card, "seat": owner} for card in meld]
    cards = [(card, owner) for card in meld] + joined
    seats: dict[Card, list[int]] = defaultdict(list)
    for card, seat in cards:
        seats[card].append(seat)
    in_order = arranged(deck.pack(card for card, _ in cards), deck)
    return [{"card": card, "seat": seats[card].pop(0)} for card in in_order]
