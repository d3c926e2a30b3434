"""A rival who plays by rules of thumb, as many people do. Each has habits of its own."""

from games.bots.expert.features.groups import Hand, Slots, hand_of, left_of, outs_of, slot_of
from games.bots.expert.features.memory import NO_CARD, TAKE
from games.bots.expert.features.pack import Pack
from games.engine.rules import HAND_SIZE
from scripts.tune_expert.simulator.compiling import compiled
from scripts.tune_expert.simulator.rounds import Round, close, discard, draw, luck
from scripts.tune_expert.simulator.scoring import NO_CLOSE, Close, best_close, best_layout

# A habit is how often a card that melds is overlooked, how many points half of a pair is worth,
# and by up to how many points the cards are misjudged.
OVERLOOKS, PAIR_WORTH, MISJUDGES_BY = range(3)


@compiled
def allowed_close(this: Round, hand: Hand, pack: Pack) -> Close:
    best = best_close(hand, pack, NO_CARD)
    is_first_turn = this.steps < 2 * this.seats
    if is_first_turn and not pack.close_in_first_turn:
        return Close(NO_CLOSE, best.place, best.layout)
    return best


@compiled
def play_casually(this: Round, pack: Pack) -> None:
    """The turn, or the rest of it."""
    cards = this.hands[this.turn]
    if this.must_draw:
        hand = hand_of(cards, pack)
        draw(this, _wants(this, slot_of(cards[HAND_SIZE], hand), hand, pack))
    hand, takes = hand_of(cards, pack), this.log[this.steps - 1, 1] == TAKE
    how = allowed_close(this, hand, pack)
    if how.score != NO_CLOSE:
        close(this, how, pack)
    else:
        kept = hand.jokers | (slot_of(cards[HAND_SIZE], hand) if takes else 0)
        discard(this, hand.places[_least_wanted(this, kept, hand, pack)], pack)


@compiled
def _wants(this: Round, top: Slots, hand: Hand, pack: Pack) -> bool:
    if top & hand.jokers or allowed_close(this, hand, pack).score != NO_CLOSE:
        return True
    before, after = left_of(hand.every ^ top, hand), left_of(hand.every, hand)
    melds = not after & top and hand.cost[after] - hand.cost[after & -after] < hand.cost[before]
    return melds and luck(this, 0) >= this.habits[this.turn, OVERLOOKS]


@compiled
def _least_wanted(this: Round, kept: Slots, hand: Hand, pack: Pack) -> int:
    left, paired = best_layout(hand, pack).left & ~kept, 0
    for group in hand.groups:
        if group.size == 2 and not group.slots & ~left and outs_of(group, pack):
            paired |= group.slots
    habits, burdens = this.habits[this.turn], [0.0] * len(hand.places)
    for slot, place in enumerate(hand.places):
        burden = pack.points[place] + habits[MISJUDGES_BY] * luck(this, 1 + place)
        burdens[slot] = burden - habits[PAIR_WORTH] * (paired >> slot & 1)
        if not left >> slot & 1:
            burdens[slot] -= 100 + hand.cost[left_of(hand.every ^ 1 << slot, hand)] * 20
            burdens[slot] -= 10_000 * (kept >> slot & 1)
    return burdens.index(max(burdens))
