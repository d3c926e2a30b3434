"""A view without a site, and reading a view back so that the built-in levels can play on it."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from games.bots.levels import Level, choose
from games.engine.house_rules import differences, nearest_preset, rules_with
from games.engine.legal import move_from
from games.engine.moves import Kind, Pile
from games.engine.observation import Observation
from games.engine.rules import Rules
from games.engine.serialising import game_view
from games.engine.state import Event, Exit, Phase, Player
from games.engine.storing import Json

Choose = Callable[[Json], Json]


def view_of(seen: Observation, chosen: Rules, names: Sequence[str]) -> Json:
    """What a bot's socket would be sent, less what only a site has."""
    view: Json = game_view(seen, has_whole_round=True) | {"type": "view", "ms_left": None}
    view["table"] = {
        "seats": len(names),
        "limit": seen.limit,
        "rounds": seen.rounds,
        "preset": nearest_preset(chosen),
        "house_rules": differences(chosen),
    }
    for seat, name in zip(view["seats"], names, strict=True):
        is_level = name in tuple(Level)
        seat |= {"name": name, "bot": not is_level, "computer": name if is_level else None}
    plain: Json = json.loads(json.dumps(view))
    return plain


def rules_of(view: Json) -> Rules:
    """The rules of the game that a view shows."""
    return rules_with("standard", view["table"]["house_rules"]).for_seats(len(view["seats"]))


def _observation_of(view: Json) -> Observation:
    """Of a turn."""
    seats = view["seats"]
    return Observation(
        rules=rules_of(view),
        limit=view["table"]["limit"],
        rounds=view["table"]["rounds"],
        seq=view["seq"],
        step_seq=view["step"],
        phase=Phase(view["phase"]),
        round=view["round"],
        seat=view["you"],
        turn=view["turn"],
        hand=tuple(view["hand"]),
        hand_sizes=tuple(seat["cards"] for seat in seats),
        first_discard=view["turned_up"],
        top_discard=view["discard"],
        discard_below=view["discard_below"],
        discards_size=view["discards"],
        stock_size=view["stock"],
        events=tuple(map(_event_of, view["moves"])),
        players=tuple(map(_player_of, seats)),
        sheet=tuple(map(tuple, view["sheet"])),
        result=None,
        ready=frozenset(),
        may_come_back=(),
        winner=None,
    )


def _event_of(move: Json) -> Event:
    pile = move["pile"] and Pile(move["pile"])
    return Event(move["seq"], Kind(move["type"]), move["seat"], pile, move["card"], move["missed"])


def _player_of(seat: Json) -> Player:
    why_out = seat["exit"] and Exit(seat["exit"])
    return Player(seat["total"], came_back=seat["came_back"], exit=why_out, place=seat["place"])


def _choose_as(level: Level, view: Json) -> Json:
    legal: list[Json] = view["legal"]
    if view["phase"] == Phase.RESULT:
        return legal[0]
    move = choose(level, _observation_of(view), Random(f"{view['seq']} {view['hand']}"))
    return next(each for each in legal if move_from(each, move.seat) == move)


LEVELS: dict[str, Choose] = {level.value: partial(_choose_as, level) for level in Level}
