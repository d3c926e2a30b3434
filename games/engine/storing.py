"""The engine's values as JSON, and back."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from games.engine.dealing import deal
from games.engine.moves import By, Kind, Move, Pile
from games.engine.rules import STANDARD, Rules
from games.engine.state import Comeback, Exit, Player, Setup, State

Json = dict[str, Any]

# Written only where they differ, so that 0.1.0 can still read a game that it could have played.
_LATER_RULES = (
    "printed_jokers",
    "decks",
    "jokers_run_points",
    "close_with_several_left",
    "close_in_first_turn",
    "close_with_two_jokers",
    "come_back_again",
)


def write_rules(rules: Rules) -> Json:
    return {
        name: value
        for name, value in asdict(rules).items()
        if name not in _LATER_RULES or value != getattr(STANDARD, name)
    }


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
    comebacks = [player.comebacks for player in dealt.players]
    return {
        "seq": dealt.seq,
        "lead": dealt.round.lead,
        "players": list(map(_write_player, dealt.players)),
        "sheet": dealt.sheet,
        # Beside the players, since 0.1.0 cannot read a player with a field that it does not know.
        **({"comebacks": comebacks} if any(comebacks) else {}),
    }


def read_deal(setup: Setup, stored: Json) -> State:
    comebacks = stored.get("comebacks") or [()] * len(stored["players"])
    players = tuple(map(_read_player, stored["players"], comebacks))
    sheet = tuple(map(tuple, stored["sheet"]))
    return deal(setup, players, sheet, stored["lead"], stored["seq"])


def _write_player(player: Player) -> Json:
    return {name: value for name, value in asdict(player).items() if name != "comebacks"}


def _read_player(stored: Json, comebacks: Iterable[Iterable[int]]) -> Player:
    read: Json = {
        "exit": stored["exit"] and Exit(stored["exit"]),
        "comebacks": tuple(map(Comeback._make, comebacks)),
    }
    return Player(**stored | read)
