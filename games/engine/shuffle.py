"""The shuffle: all of a game's chance, drawn from its secret and its players' nonces."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from games.engine.cards import Card, Cards

WORDS = 2**32


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@dataclass(frozen=True, slots=True)
class Chance:
    secret: bytes = field(repr=False)
    nonces: tuple[str, ...]

    def first_lead(self) -> int:
        return below(len(self.nonces), self._words("lead"))

    def shuffled(self, cards: Iterable[Card], label: str) -> Cards:
        items, words = list(cards), self._words(label)
        for last in range(len(items) - 1, 0, -1):
            other = below(last + 1, words)
            items[last], items[other] = items[other], items[last]
        return tuple(items)

    def _words(self, label: str) -> Iterator[int]:
        for block in count():
            message = f"{','.join(self.nonces)}|{label}|{block}".encode()
            yield from struct.unpack(">8I", hmac.digest(self.secret, message, "sha256"))


def below(bound: int, words: Iterator[int]) -> int:
    # Words from the last, partial stretch would favour the small results.
    return next(word for word in words if word < WORDS - WORDS % bound) % bound
