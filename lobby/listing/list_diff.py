"""Turning the lobby's lists into frames that hold only what changed since a viewer's last one."""

import re

from lobby.listing.audience import Row
from sockets.consumer import as_text

# Before each table, game and player.
_SEAMS = re.compile(r'(?=<li |<button class="chip |</ul>)')
# The template marks each row with its table and offer. Typed text is escaped, so cannot forge one.
_ROW = re.compile(r"<!--row (\d+) (\w+)-->(.*?)<!--/row-->", re.DOTALL)


class Rendering:
    """The lists in one language, with the rows of all viewers."""

    def __init__(self, html: str) -> None:
        self._pieces = _ROW.split(html)

    def with_only(self, rows: frozenset[Row]) -> str:
        kept = [self._pieces[0]]
        for start in range(1, len(self._pieces), 4):
            table_id, offer, row, after = self._pieces[start : start + 4]
            kept += [row if (int(table_id), offer) in rows else "", after]
        return "".join(kept)


class Edition:
    """The lists as some viewers see them."""

    def __init__(self, html: str, earlier: "Edition | None") -> None:
        self.parts: list[str] = _SEAMS.split(html)
        self._whole = as_text({"type": "listing", "parts": self.parts})
        # Keep only the parts. Keeping the edition would keep every earlier one in memory too.
        self._earlier_parts = earlier.parts if earlier else []
        places = {part: place for place, part in enumerate(self._earlier_parts)}
        changed = [places.get(part, part) for part in self.parts]
        self._changes = as_text({"type": "listing", "parts": changed})

    def frame_after(self, shown: list[str] | None) -> str:
        return self._changes if shown is self._earlier_parts else self._whole


def next_edition(html: str, earlier: Edition | None) -> Edition:
    return earlier if earlier and "".join(earlier.parts) == html else Edition(html, earlier)
