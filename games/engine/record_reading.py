"""Reading a record's bytes, which may come from anywhere."""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from itertools import product
from typing import Any, TypeVar

from games.engine.house_rules import OPTIONS, FiguresNeedForty, differences, rules_with
from games.engine.lengths import LENGTHS, Length
from games.engine.moves import By, Kind, Move, Pile
from games.engine.records import FORMAT
from games.engine.rules import NO_LIMIT, SEAT_COUNTS, Rules
from games.engine.shuffle import Chance
from games.engine.state import Setup
from games.engine.storing import Json, read_move, read_rules

Value = TypeVar("Value")

KINDS_OF_VALUE = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
WORDS_OF_A_MOVE = {"type": Kind, "by": By, "pile": Pile}
UNKNOWN_RULES = "The rules are not ones that this version knows"
LONGEST_QUOTE = 40


class BadRecord(Exception):
    """Its text says what does not hold."""


def read_json(data: bytes, most_bytes: int) -> Json:
    if len(data) > most_bytes:
        raise BadRecord(
            f"The file is larger than {most_bytes:,} bytes; CHINCHON_RECORD_BYTES sets that limit."
        )
    try:
        record = json.loads(data, parse_float=_whole_if_it_is)
    except RecursionError:
        raise BadRecord("The file is nested too deeply to be a record.") from None
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and error.doc[error.pos] == "{":
            raise BadRecord("The file holds several records. Save one line by itself.") from None
        is_cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "is empty or cut off" if is_cut else "is not JSON"
        raise BadRecord(f"The file {cause} (line {error.lineno}, column {error.colno}).") from None
    except ValueError:
        raise BadRecord("The file is not JSON text.") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadRecord(f'The file is not a record: its "format" is not "{FORMAT}".')
    return record


def field(record: Json, name: str, kind: type[Value]) -> Value:
    value = record.get(name)
    if type(value) is not kind:
        fault = f"is not {KINDS_OF_VALUE[kind]}" if name in record else "is missing"
        raise BadRecord(f'"{name}" {fault}.')
    return value


def read_setup(record: Json) -> Setup:
    secret, nonces = field(record, "secret", str), field(record, "nonces", list)
    if not re.fullmatch(r"[0-9a-fA-F]{64}", secret):
        raise BadRecord("The secret is not 64 hexadecimal digits.")
    if len(nonces) not in SEAT_COUNTS or not all(map(_is_nonce, nonces)):
        raise BadRecord("The nonces are not two to eight strings of hexadecimal digits.")
    limit, rounds = _read_length(record)
    rules = _known_rules(field(record, "rules", dict))
    if rules != rules.for_seats(len(nonces)):
        raise BadRecord("The rules have one deck, but five or more players need two.")
    chance = Chance(bytes.fromhex(secret), tuple(nonce.lower() for nonce in nonces))
    return Setup(rules, limit, chance, rounds)


def read_entry(entry: Any, seq: int) -> Move:
    if fault := _why_unreadable(entry):
        raise BadRecord(f"Move {seq} cannot be read: {fault}.")
    if entry.get("seq", seq) != seq:
        raise BadRecord(f"Move {seq} is missing or out of order.")
    return read_move(entry)


def _read_length(record: Json) -> Length:
    rounds = field(record, "match_rounds", int) if "match_rounds" in record else 0
    length = Length(field(record, "limit", int), rounds)
    if length in LENGTHS.values():
        return length
    if rounds or length.limit == NO_LIMIT:
        raise BadRecord('A match has the "limit" 0, and "match_rounds" 3, 5 or 7.')
    raise BadRecord("The limit is not 1, 50, 70, 100 or 150.")


def _why_unreadable(entry: Any) -> str | None:
    if not isinstance(entry, dict):
        return "it is not an object"
    for name, words in WORDS_OF_A_MOVE.items():
        if (name in entry or name != "pile") and entry.get(name) not in list(words):
            return f'its "{name}" is not one of {", ".join(words)}'
    for name, kind in (("seat", int), ("card", str)):
        if type(entry.get(name)) not in (kind, type(None)):
            return f'its "{name}" is not {KINDS_OF_VALUE[kind]}'
    return None


def _whole_if_it_is(text: str) -> float:
    """JSON has one kind of number, and some programs write 100 as 100.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _is_nonce(nonce: object) -> bool:
    return isinstance(nonce, str) and re.fullmatch(r"[0-9a-fA-F]{0,64}", nonce) is not None


def _known_rules(stored: Json) -> Rules:
    """Only what a table can be played by: made-up values could take any time or memory."""
    for name, value in stored.items():
        if not (known := _known_values().get(name)):
            raise BadRecord(f"{UNKNOWN_RULES}: it has no rule {json.dumps(name[:LONGEST_QUOTE])}.")
        # Python takes true for 1, so the kinds are compared as well.
        if not any(value == each and type(value) is type(each) for each in known):
            choices = " or ".join(map(json.dumps, known))
            raise BadRecord(f'{UNKNOWN_RULES}: "{name}" is not {choices}.')
    written = read_rules(stored)
    with suppress(FiguresNeedForty):
        if (rules := rules_with("standard", differences(written))) == written:
            return rules
    raise BadRecord(f"{UNKNOWN_RULES}: no table has these values together.")


@cache
def _known_values() -> dict[str, list[Any]]:
    """For each field of the rules, the values that some option gives it, as JSON has them."""
    known: dict[str, list[Any]] = {}
    choices = ({name: value} for name, values in OPTIONS.items() for value in values)
    # What the ranks cost depends on two options.
    for choice, deck in product(choices, OPTIONS["deck"]):
        with suppress(FiguresNeedForty):
            rules = rules_with("standard", {"deck": deck} | choice)
            for name, value in json.loads(json.dumps(asdict(rules))).items():
                if value not in known.setdefault(name, []):
                    known[name].append(value)
    return known
