"""The chat as one reader may see it."""

from collections.abc import Iterator

from broadcast.hub import Message
from games.live.chat import text_for
from games.live.roster import Roster


class ChatFeed:
    def __init__(self, reader_id: int | None, language: str) -> None:
        self._reader_id, self._language = reader_id, language
        self._last_line = 0
        self._withheld: set[int] = set()

    def news(self, roster: Roster) -> Iterator[Message]:
        """New lines, and word of lines that the page must take away if it shows them."""
        withheld = {line.pk for line in roster.chat if not roster.may_read(self._reader_id, line)}
        newly_withheld, self._withheld = withheld - self._withheld, withheld
        if newly_withheld:
            yield {"type": "chat_hidden", "ids": sorted(newly_withheld)}
        for line in roster.chat:
            if line.pk > self._last_line and line.pk not in withheld:
                self._last_line = line.pk
                text = text_for(line, self._language)
                frame = {"type": "chat", "id": line.pk, "name": line.user.username, "text": text}
                is_own = line.key and line.user_id == self._reader_id
                yield frame | {"key": line.key} if is_own else frame
