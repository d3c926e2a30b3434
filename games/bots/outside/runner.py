"""Keeping a bot playing on a site: from one table to the next, and through outages."""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import ClientConnection

from games.bots.outside import calling
from games.bots.outside.site import CONNECTION_ERRORS, TIMEOUT_SECONDS, Refused, Site, Stopped
from games.engine.storing import Json

# A site takes 100 messages in 20 seconds, and people want to see each move.
SECONDS_BETWEEN_MOVES = 0.3
SECONDS_WITHOUT_A_CLOCK = 120
LONGEST_RETRY_SECONDS = 10
LOOK_AROUND_SECONDS = 8
"""Nothing tells a bot of a new open table."""
REMATCH_SECONDS = 30
SECONDS_TO_SETTLE = 2
"""The view that ends a game comes before the one that says who is still there."""
PATIENCE_SECONDS = 300
"""At somebody else's table that does not start, or in a game without a clock that stands still."""
CLOSED_FOR_GOOD = 4403
SEND_AGAIN_AFTER = ("unavailable", "too_many_messages")


@dataclass
class Runner:
    bot: str
    site: Site
    own_table: Mapping[str, str] | None
    """The fields of a public table to keep open."""
    joins: bool
    say: Callable[[str], None]
    _table: str | None = None
    _is_cut_off: bool = False

    def run(self) -> None:
        try:
            self.say(f"{self.site.status()['name']} is on {self.site.address}")
        except (Refused, *CONNECTION_ERRORS) as error:
            raise Stopped(
                f"{self.site.address} takes no bot right now. "
                f"Check the address: a site without HTTPS begins with http://.\n{error}"
            ) from None
        pause = 0.5
        try:
            while True:
                began = time.monotonic()
                try:
                    self._visit()
                except (Refused, *CONNECTION_ERRORS) as error:
                    has_lasted = time.monotonic() - began > LONGEST_RETRY_SECONDS
                    pause = 1 if has_lasted else min(2 * pause, LONGEST_RETRY_SECONDS)
                    cause = error if isinstance(error, Refused) else "The connection is lost."
                    self.say(f"{cause} (again in {pause:.0f} s)")
                    self._is_cut_off = True
                    time.sleep(pause)
        except KeyboardInterrupt:
            # The site refuses this in a game, which can go on if the bot is soon back.
            with suppress(Refused, Stopped, *CONNECTION_ERRORS):
                self._leave()
            raise

    def _visit(self) -> None:
        """One table, or a wait for one. After an outage it returns straight to its table."""
        try:
            self._table = self._table or self._next_table()
            with self.site.socket(self._table or "/inbox/") as socket:
                if self._is_cut_off:
                    self.say("Connected again")
                self._is_cut_off = False
                (self._attend if self._table else self._wait)(socket)
        except (Refused, InvalidStatus):
            self._table = None
            raise
        self._table = None

    def _next_table(self) -> str | None:
        status = self.site.status()
        if table := status["table"]:
            return str(table)
        for offer in self._offers(status):
            self.say(f"Accepts: {offer['kind'].replace('_', ' ')}")
            return self.site.post(offer["post"])
        if self.own_table is None:
            return None
        opened = self.site.post("/tables/new/", self.own_table)
        self.say(f"Waits at {self.site.address}{opened}")
        return opened

    def _offers(self, status: Json) -> list[Json]:
        return [each for each in status["offers"] if self.joins or each["kind"] != "open_table"]

    def _wait(self, socket: ClientConnection) -> None:
        for _frame, is_news in _frames(socket):
            if is_news and self._has_an_offer():
                return

    def _has_an_offer(self) -> bool:
        return bool(self._offers(self.site.status()))

    def _attend(self, socket: ClientConnection) -> None:
        view: Json = {}
        move, since = None, time.monotonic()
        for frame, is_news in _frames(socket):
            if frame["type"] == "view":
                is_new_step = _step_of(frame) != _step_of(view)
                view = frame
                if is_new_step:
                    move, since = self._answer(view), time.monotonic()
                    _send(socket, move)
            elif frame["type"] == "error" and frame["code"] in SEND_AGAIN_AFTER:
                self.say(frame["message"])
                time.sleep(LONGEST_RETRY_SECONDS / 2)
                _send(socket, move)
            if view and self._is_done(socket, view, time.monotonic() - since, is_news):
                return

    def _answer(self, view: Json) -> Json | None:
        legal = view["legal"]
        if view["phase"] == "over":
            winner = "nobody" if view["winner"] is None else view["seats"][view["winner"]]["name"]
            self.say(f"{self.site.address}{self._table} is won by {winner}")
        if not legal or (view["phase"] == "result" and len(legal) == 1):
            return legal[0] if legal else None
        seconds = SECONDS_WITHOUT_A_CLOCK if view["ms_left"] is None else view["ms_left"] / 1000
        try:
            return calling.ask(self.bot, view, max(seconds, 1)) | {"seq": view["seq"]}
        except calling.BotFailed as failure:
            self.say(f"{failure}\nIt loses this turn.")
            return None

    def _is_done(self, socket: ClientConnection, view: Json, waited: float, is_news: bool) -> bool:
        if view["you"] is None:
            return True
        own = view["seats"][view["you"]]
        if view["phase"] == "waiting":
            return self._gives_up_waiting(view, waited, is_news)
        if view["paused"]:
            return waited > REMATCH_SECONDS or view["pause"]["called_by"] is None
        if view["phase"] == "over" or (own["out"] and not own["may_come_back"]):
            return (is_news and self._has_an_offer()) or not self._awaits_a_rematch(view, waited)
        if waited > PATIENCE_SECONDS and view["table"]["casual"]:
            _send(socket, {"type": "pause"})
        return False

    def _awaits_a_rematch(self, view: Json, waited: float) -> bool:
        """Nobody is offered a rematch with a bot that sits at another table."""
        awaited = view["table"]["awaited"]
        is_asked = bool(view["table"]["rematch"])
        has_company = any(each["where"] == "here" and "owner" not in each for each in awaited)
        return waited < (REMATCH_SECONDS if has_company or is_asked else SECONDS_TO_SETTLE)

    def _gives_up_waiting(self, view: Json, waited: float, is_news: bool) -> bool:
        is_own = view["table"]["host"] == view["you"] and self.own_table is not None
        is_alone = len(view["seats"]) == 1
        if is_own:
            gives_up = is_alone and is_news and self._has_an_offer()
        else:
            gives_up = is_alone or waited > PATIENCE_SECONDS
        if gives_up:
            self._leave()
        return gives_up

    def _leave(self) -> None:
        if self._table:
            self.site.post(f"{self._table}leave/")


def _step_of(view: Json) -> object:
    """It changes whenever the bot may have something new to answer."""
    return view and (view["step"], view["phase"], view["paused"], bool(view["legal"]))


def _send(socket: ClientConnection, frame: Json | None) -> None:
    if frame:
        time.sleep(SECONDS_BETWEEN_MOVES)
        socket.send(json.dumps(frame))


def _frames(socket: ClientConnection) -> Iterator[tuple[Json, bool]]:
    """Each with whether it is time to look for offers. A heartbeat comes every few seconds."""
    looked_at, error = time.monotonic(), "The site closed the socket."
    while True:
        try:
            frame = json.loads(socket.recv(TIMEOUT_SECONDS))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == CLOSED_FOR_GOOD:
                raise Refused(error) from None
            raise
        # Those sentences are for a browser, and the next request names the cause.
        if frame["type"] == "error" and frame["code"] != "signed_out":
            error = frame["message"]
        is_news = frame["type"] != "heartbeat" or time.monotonic() - looked_at > LOOK_AROUND_SECONDS
        looked_at = time.monotonic() if is_news else looked_at
        yield frame, is_news
