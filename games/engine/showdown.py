"""Scoring the hands at the end of a round, with their lay-offs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from games.engine.cards import Card, Cards, CardSet, Deck, by_rank, together
from games.engine.closing import best_close
from games.engine.layouts import Layout, all_layouts, best_layout, preference
from games.engine.melds import arranged, is_meld, may_join
from games.engine.refusals import MayNotClose


@dataclass(frozen=True, slots=True)
class LayOff:
    card: Card
    seat: int
    """Whose meld the card joined."""
    meld: int
    """Which of that seat's melds."""


@dataclass(frozen=True, slots=True)
class ScoredHand:
    points: int
    melds: tuple[Cards, ...]
    lay_offs: tuple[LayOff, ...]
    left: Cards


@dataclass(frozen=True, slots=True)
class Result:
    closer: int | None
    chinchon: bool
    hands: Mapping[int, ScoredHand]
    """By seat, in the order that breaks ties."""


@dataclass(slots=True)
class _LaidMeld:
    seat: int
    index: int
    cards: CardSet


@dataclass(slots=True)
class _Table:
    """The melds laid so far, as they grow."""

    deck: Deck
    melds: list[_LaidMeld] = field(default_factory=list)
    layouts: dict[int, Layout] = field(default_factory=dict)
    lay_offs: dict[int, list[LayOff]] = field(default_factory=dict)

    def lay(self, seat: int, layout: Layout) -> None:
        melds = sorted(layout.melds, key=lambda meld: by_rank(arranged(meld, self.deck)[0]))
        self.layouts[seat] = layout._replace(melds=tuple(melds))
        self.melds += [_LaidMeld(seat, index, meld) for index, meld in enumerate(melds)]

    def lay_off(self, seat: int, layouts: Sequence[Layout]) -> Layout:
        """Chooses one of the layouts and its lay-offs together, for the fewest points."""
        targets = [meld for meld in self.melds if meld.seat != seat]
        spare = 0
        for layout in layouts:
            spare |= layout.left
        ways = _ways_to_lay_off(spare, [meld.cards for meld in targets], self.deck)
        options = [
            (Layout(self.deck.points(layout.left ^ cards), layout.left ^ cards, layout.melds), way)
            for layout in layouts
            for cards, way in ways.items()
            if cards & layout.left == cards
        ]
        # With jokers there are thousands of options, and `preference` is slow.
        fewest = min(layout.points for layout, _ in options)
        cheapest = (option for option in options if option[0].points == fewest)
        best, way = min(cheapest, key=lambda option: preference(option[0]))
        for target, cards in zip(targets, way, strict=True):
            if not cards:
                continue
            target.cards = together(target.cards, cards)
            in_order = sorted(self.deck.unpack(cards), key=arranged(target.cards, self.deck).index)
            self.lay_offs.setdefault(seat, []).extend(
                LayOff(card, target.seat, target.index) for card in in_order
            )
        return best

    def scored(self, seat: int, points: int | None = None) -> ScoredHand:
        layout = self.layouts[seat]
        return ScoredHand(
            points=layout.points if points is None else points,
            melds=tuple(arranged(meld, self.deck) for meld in layout.melds),
            lay_offs=tuple(self.lay_offs.get(seat, ())),
            left=tuple(sorted(self.deck.unpack(layout.left), key=by_rank)),
        )


def score_close(hands: Mapping[int, Cards], deck: Deck) -> Result:
    """Scores hands that are given by seat, the closer's first and the others in turn order."""
    closer, *others = hands
    close = best_close(deck.pack(hands[closer]), deck)
    if close is None:
        raise MayNotClose
    table = _Table(deck)
    table.lay(closer, close.layout)

    fewest_left = 1 if deck.rules.lay_off_single_card else 2
    laying_off = []
    for seat in others:
        hand = deck.pack(hands[seat])
        layout = best_layout(hand, deck)
        if close.layout.left and layout.left.bit_count() >= fewest_left:
            laying_off.append(seat)
            layout = table.lay_off(seat, all_layouts(hand, deck))
        table.lay(seat, layout)

    before = None
    while table.layouts != before:
        before = dict(table.layouts)
        for seat in laying_off:
            table.layouts[seat] = table.lay_off(seat, [table.layouts[seat]])

    scored = {closer: table.scored(closer, close.points)}
    return Result(closer, close.chinchon, scored | {seat: table.scored(seat) for seat in others})


def score_as_it_stands(hands: Mapping[int, Cards], deck: Deck) -> Result:
    """Scores a round that nobody closed: no lay-offs and no bonus."""
    table = _Table(deck)
    for seat, hand in hands.items():
        table.lay(seat, best_layout(deck.pack(hand), deck))
    return Result(None, False, {seat: table.scored(seat) for seat in hands})


def _ways_to_lay_off(
    spare: CardSet, melds: Sequence[CardSet], deck: Deck
) -> dict[CardSet, tuple[CardSet, ...]]:
    """Each group of the spare cards that can be laid off, with what each meld then takes."""
    ways: dict[CardSet, tuple[CardSet, ...]] = {0: ()}
    for meld in melds:
        groups = _subsets(spare & may_join(meld, deck))
        fitting = [cards for cards in groups if is_meld(together(meld, cards), deck)]
        wider: dict[CardSet, tuple[CardSet, ...]] = {}
        for used, way in ways.items():
            for cards in fitting:
                if not cards & used:
                    wider.setdefault(used | cards, (*way, cards))
        ways = wider
    return ways


def _subsets(cards: CardSet) -> Iterator[CardSet]:
    """The largest first, so that a card that fits two melds joins the earlier one."""
    subset = cards
    while subset:
        yield subset
        subset = (subset - 1) & cards
    yield 0
