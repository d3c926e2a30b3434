"""The lobby's lists as frames that repeat nothing which their viewer already has."""

import re

from accounts.live.consumer import as_text

# Before each table, game and player.
_SEAMS = re.compile(r'(?=<li |<button class="chip |</ul>)')


class Edition:
    """One rendering, in one language."""

    def __init__(self, html: str, earlier: "Edition | None") -> None:
        self.parts: list[str] = _SEAMS.split(html)
        self._whole = as_text({"type": "listing", "parts": self.parts})
        # The parts, and not their edition, which would keep all before it alive.
        self._earlier_parts = earlier.parts if earlier else []
        places = {part: place for place, part in enumerate(self._earlier_parts)}
        changed = [places.get(part, part) for part in self.parts]
        self._changes = as_text({"type": "listing", "parts": changed})

    def frame_after(self, shown: list[str] | None) -> str:
        return self._changes if shown is self._earlier_parts else self._whole


def next_edition(html: str, earlier: Edition | None) -> Edition:
    return earlier if earlier and "".join(earlier.parts) == html else Edition(html, earlier)
