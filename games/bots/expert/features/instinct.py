"""The moves that are worth a thought. Leaving out the others saves a third of the time."""

from games.bots.expert.features.groups import Hand, Slots, long_runs, slot_of
from games.bots.expert.features.pack import Pack, Place

DEAR = 7
NEAR_A_LONG_RUN = 4


def is_worth_taking(top: Place, hand: Hand, pack: Pack) -> bool:
    """Of a hand that holds the top discard. A dear card is no use unless it melds."""
    if pack.points[top] < DEAR:
        return True
    slot, faces = slot_of(top, hand), hand.faces[hand.every]
    for laid in hand.laid:
        if laid & slot:
            return True
    for run in long_runs(faces, NEAR_A_LONG_RUN, pack):
        if run >> top & 1:
            return True
    return slot & hand.jokers != 0


def spare_cards(hand: Hand, pack: Pack) -> Slots:
    """Those that can go without breaking up a meld, unless a long run is worth that."""
    most = max([laid.bit_count() for laid in hand.laid])
    spare, faces = 0, hand.faces[hand.every]
    for laid in hand.laid:
        if laid.bit_count() >= most - 1:
            spare |= hand.every ^ laid
    if hand.jokers.bit_count() <= pack.most_jokers:
        spare &= ~hand.jokers
    else:
        spare |= hand.jokers
    for run in long_runs(faces, NEAR_A_LONG_RUN, pack):
        # A joker is given up only for a Chinchón that is very near.
        needed = hand.jokers if (faces & run).bit_count() <= NEAR_A_LONG_RUN + 1 else 0
        for slot, place in enumerate(hand.places):
            spare |= (~run >> place & 1) << slot & ~needed
    return spare
