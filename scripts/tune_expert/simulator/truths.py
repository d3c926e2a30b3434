"""What the reading network should have said, from the hidden cards."""

import numpy as np

from games.bots.expert.features.groups import hand_of
from games.bots.expert.features.memory import NO_CARD
from games.bots.expert.features.pack import PLACES, Pack
from games.bots.expert.network import Array
from games.engine.rules import HAND_SIZE
from scripts.tune_expert.simulator.compiling import compiled
from scripts.tune_expert.simulator.rounds import Round
from scripts.tune_expert.simulator.scoring import NO_CLOSE, best_close, best_layout, fits

# The fields of a `Reading`, and then the cards that the stock holds twice.
IN_THE_STOCK, OFFERS, WANTED, CLOSES, FITS, TWICE_IN_THE_STOCK = range(6)
TRUTHS = 6


@compiled
def truths_of(this: Round, pack: Pack) -> Array:
    """Each is a set of cards. What is offered is known only in the next turn."""
    truths = np.zeros(TRUTHS, np.int64)
    for place in this.stock[: this.stock_size]:
        truths[TWICE_IN_THE_STOCK] |= truths[IN_THE_STOCK] & 1 << place
        truths[IN_THE_STOCK] |= 1 << place
    rivals = [(this.turn + step) % this.seats for step in range(1, this.seats)]
    layouts = [best_layout(hand_of(this.hands[seat, :HAND_SIZE], pack), pack) for seat in rivals]
    cards, left = this.hands[rivals[0]].copy(), layouts[0].left.bit_count()
    for place in [place for place in range(PLACES) if pack.cards >> place & 1]:
        cards[HAND_SIZE] = place
        hand = hand_of(cards, pack)
        truths[WANTED] |= (best_layout(hand, pack).left.bit_count() <= left) << place
        truths[CLOSES] |= (best_close(hand, pack, NO_CARD).score != NO_CLOSE) << place
        for layout in layouts:
            fitting = fits(place, layout.first, pack) or fits(place, layout.second, pack)
            truths[FITS] |= fitting << place
    return truths
