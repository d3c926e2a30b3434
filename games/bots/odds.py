"""A chance for each card, to be summed over sets of cards."""

from games.engine.cards import ONE_DECK, CardSet, faces


class Odds:
    def __init__(self, by_card: dict[CardSet, float]) -> None:
        """The chances of two twins are added up under their face."""
        by_card = dict(by_card)
        for twin in [card for card in by_card if card > ONE_DECK]:
            by_card[faces(twin)] = by_card.get(faces(twin), 0.0) + by_card.pop(twin)
        self.by_card = by_card
        self.cards: CardSet = sum(by_card)
        self._sums = {0: 0.0} | by_card

    def of(self, cards: CardSet) -> float:
        cards &= self.cards
        total = self._sums.get(cards)
        if total is None:
            lowest = cards & -cards
            total = self._sums[cards] = self.by_card[lowest] + self.of(cards ^ lowest)
        return total

    def of_both(self, pairs: list[tuple[CardSet, CardSet]]) -> float:
        """Summed over the pairs, as if cards were independent."""
        total = 0.0
        for first, second in pairs:
            if first & self.cards and second & self.cards:
                total += self.by_card[first] * self.by_card[second]
        return total
