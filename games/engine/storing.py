"""The engine's values as JSON, and back."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from games.engine.dealing import deal
from games.engine.moves import By, Kind, Move, Pile
from games.engine.rules import Rules
from games.engine.state import Comeback, Exit, Player, Setup, State

Json = dict[str, Any]


def write_rules(rules: Rules) -> Json:
    return asdict(rules)


def read_rules(stored: Json) -> Rules:
    values: Json = {
        name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()
    }
    return Rules(**values)


def write_move(move: Move) -> Json:
    return {
        "type": move.kind.value,
        **({} if move.seat is None else {"seat": move.seat}),
        **({"pile": move.pile.value} if move.pile else {}),
        **({"card": move.card} if move.card else {}),
        "by": move.by.value,
    }


def read_move(stored: Json) -> Move:
    pile = Pile(stored["pile"]) if "pile" in stored else None
    return Move(
        Kind(stored["type"]), stored.get("seat"), pile, stored.get("card"), By(stored["by"])
    )


def write_deal(dealt: State) -> Json:
    """What it takes to deal a round again. It holds no card."""
    players = list(map(asdict, dealt.players))
    return {"seq": dealt.seq, "lead": dealt.round.lead, "players": players, "sheet": dealt.sheet}


def read_deal(setup: Setup, stored: Json) -> State:
    # 0.2.0 stored the comebacks beside the players, and 0.1.0 did not store them.
    comebacks = stored.get("comebacks") or [each.get("comebacks", ()) for each in stored["players"]]
    players = tuple(map(_read_player, stored["players"], comebacks))
    sheet = tuple(map(tuple, stored["sheet"]))
    return deal(setup, players, sheet, stored["lead"], stored["seq"])


def _read_player(stored: Json, comebacks: Iterable[Iterable[int]]) -> Player:
    read: Json = {
        "exit": stored["exit"] and Exit(stored["exit"]),
        "comebacks": tuple(map(Comeback._make, comebacks)),
    }
    return Player(**stored | read)
