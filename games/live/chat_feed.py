"""The chat as one reader may see it."""

from collections.abc import Iterator

from broadcast.hub import Message
from games.live.chat import text_for
from games.live.roster import Roster
from games.models import ChatLine


class ChatFeed:
    def __init__(self, reader_id: int | None, language: str) -> None:
        self._reader_id, self._language = reader_id, language
        self._last_line = 0
        self._has_begun = False
        self._withheld: set[int] = set()
        self._names: dict[int, str] = {}

    def news(self, roster: Roster) -> Iterator[Message]:
        """New lines, and word of lines that the page must take away or put a new name on."""
        withheld = {line.pk for line in roster.chat if not roster.may_read(self._reader_id, line)}
        newly_withheld, self._withheld = withheld - self._withheld, withheld
        if newly_withheld:
            yield {"type": "chat_hidden", "ids": sorted(newly_withheld)}
        readable = [line for line in roster.chat if line.pk not in withheld]
        yield from self._new_names(readable)
        for line in readable:
            if line.pk > self._last_line:
                self._last_line = line.pk
                text = text_for(line, self._language)
                frame = {"type": "chat", "id": line.pk, "name": line.user.name, "text": text}
                marks = {
                    "key": line.user_id == self._reader_id and line.key,
                    "earlier": not self._has_begun,
                    "phrase": line.phrase,
                    "guest": line.user.is_guest and line.user.username,
                }
                yield frame | {name: mark for name, mark in marks.items() if mark}
        self._has_begun = True

    def _new_names(self, lines: list[ChatLine]) -> Iterator[Message]:
        names = {line.user_id: line.user.name for line in lines}
        before, self._names = self._names, names
        for user_id, name in names.items():
            if before.get(user_id, name) != name:
                ids = [line.pk for line in lines if line.user_id == user_id]
                yield {"type": "chat_renamed", "ids": ids, "name": name}
