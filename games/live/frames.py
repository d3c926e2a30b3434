"""Reading what a client sends."""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Refusal
from broadcast.hub import Message
from games.absences import pausing, standing_in
from games.absences.standing_in import Remedy
from games.computers import pace
from games.engine.moves import Kind, Move, Pile
from games.live.chat import SAYINGS
from games.play.move_requests import MoveRequest
from sockets.consumer import BadFrame

Value = TypeVar("Value", bool, int, str)


class BadNonce(Refusal):
    code = "bad_nonce"
    sentence = _("The nonce must be at most 64 hexadecimal digits.")


def read_nonce(query: dict[str, str]) -> str:
    nonce = query.get("nonce", "").lower()
    if not re.fullmatch(r"[0-9a-f]{0,64}", nonce):
        raise BadNonce
    return nonce


def field(frame: Message, name: str, kind: type[Value]) -> Value:
    value = frame.get(name)
    # Exactly the type: to Python, true is a number.
    if type(value) is not kind:
        raise _bad_field(name)
    return value


def read_phrase(frame: Message) -> str:
    if (phrase := field(frame, "phrase", str)) not in SAYINGS:
        raise _bad_field("phrase")
    return phrase


def read_chat_key(frame: Message) -> str:
    key = field(frame, "key", str) if "key" in frame else ""
    if not re.fullmatch(r"[0-9A-Za-z]{0,32}", key):
        raise _bad_field("key")
    return key


def read_deed(frame: Message) -> Callable[[int, User], None] | None:
    """What a player does about a pause, an absence or the pace, as a function of the table's id."""
    match kind := field(frame, "type", str):
        case "pause":
            return pausing.pause
        case "resume":
            return pausing.ask_to_resume
        case "pace":
            if (chosen := field(frame, "pace", str)) not in pace.PACES:
                raise _bad_field("pace")
            return partial(pace.choose, pace=chosen)
        case "back":
            return standing_in.take_seat_back
        case Remedy.PLAY_FOR | Remedy.STAND_IN | Remedy.GO_ON_WITHOUT:
            number, seq = field(frame, "seat", int), field(frame, "seq", int)
            return partial(standing_in.apply_remedy, remedy=Remedy(kind), number=number, seq=seq)
    return None


def read_move_request(frame: Message, seat: int) -> MoveRequest:
    match kind := field(frame, "type", str):
        case Kind.DRAW:
            if (pile := field(frame, "pile", str)) not in tuple(Pile):
                raise _bad_field("pile")
            return MoveRequest(Move(Kind.DRAW, seat, Pile(pile)), field(frame, "seq", int))
        case Kind.DISCARD | Kind.CLOSE:
            card = field(frame, "card", str).strip().lower()
            return MoveRequest(Move(Kind(kind), seat, card=card), field(frame, "seq", int))
        case Kind.READY | Kind.COME_BACK:
            number = None if frame.get("round") is None else field(frame, "round", int)
            return MoveRequest(Move(Kind(kind), seat), round=number)
        case Kind.RESIGN:
            return MoveRequest(Move(Kind.RESIGN, seat))
    raise _bad_field("type")


def _bad_field(name: str) -> BadFrame:
    return BadFrame(problem=format_lazy(_("its field “{name}” is missing or wrong."), name=name))
