"""What the coach can say. Each fact is one sentence, and can be checked against the cards."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.cards import Cards


class Topic(StrEnum):
    """Each member says what holds of a fact's `cards`, once its move is made."""

    CHINCHON = "chinchon"
    """The move wins the game with this run."""
    CLOSES = "closes"
    """The move closes with this hand, for `points`."""
    JOKER = "joker"
    """The move has this joker."""
    TWO_JOKERS = "two_jokers"
    """The rules let no hand with two jokers close, and the other move keeps as many."""
    MELD = "meld"
    """The move has this meld."""
    BREAKS = "breaks"
    """The move discards a card of this meld, and leaves fewer cards in melds than another would."""
    POINTS = "points"
    """These are left outside melds, and cost `points`."""
    FEWEST_POINTS = "fewest_points"
    """No discard leaves fewer points."""
    LONER = "loner"
    """Of the cards that could share a meld of three with no other, the discard is the dearest."""
    LONER_BUT_FOR_A_JOKER = "loner_but_for_a_joker"
    """The same in a hand with a joker, which goes with every card."""
    KEEP = "keep"
    """The move keeps this card, which a plain player would discard."""
    CHEAPER = "cheaper"
    """The top discard costs less than the card that is discarded next."""
    THEN_DISCARD = "then_discard"
    """This is discarded after the top discard is taken. The facts after it are of that hand."""
    DRAWS = "draws"
    """With any of these, more cards would be in melds."""
    CLOSING = "closing"
    """With any of these, the hand could close."""
    JOKER_MUST_GO = "joker_must_go"
    """No close after the next draw keeps all of the hand's jokers."""
    READY = "ready"
    """The hand could close as it is, but this is the player's first turn."""
    NO_DRAWS = "no_draws"
    """With no card of the deck would more cards be in melds."""
    NO_CLOSING = "no_closing"
    """With no card of the deck could the hand close."""
    GONE = "gone"
    """These would serve as well as those of the fact before, but none of them is unseen."""
    DRAWS_GONE = "draws_gone"
    """With these alone would more cards be in melds, and none of them is unseen."""
    CLOSING_GONE = "closing_gone"
    """With these alone could the hand close, and none of them is unseen."""
    ALL_SEVEN = "all_seven"
    """With any of these, all seven would be in melds, and score less than a close does now."""
    LONG_RUN = "long_run"
    """A Chinchón lacks these, which are all unseen."""
    JOKER_RUN = "joker_run"
    """With any of these, the hand would be a run of seven."""
    WANTED = "wanted"
    """The next player took these, which go with the card that was named last."""
    UNWANTED = "unwanted"
    """The next player passed over or discarded these, which go with the move's discard."""
    NO_MELD = "no_meld"
    """This top discard is in no meld with the hand."""
    IN_USE = "in_use"
    """Each meld with the top discard needs one of these, which are in melds already."""
    STOCK = "stock"
    """The next card from the stock may be any of these, and more cards would then be in melds."""
    NO_USE = "no_use"
    """The best seven cards do not meld this top discard. Only reviews of 0.2.0 hold it."""


@dataclass(frozen=True, slots=True)
class Fact:
    topic: Topic
    cards: Cards = ()
    points: int | None = None
    is_of_other: bool = False
    """Whether it speaks of the worse of two moves."""
