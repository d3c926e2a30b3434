"""Chinchón as a PettingZoo environment. It needs the extra: `pip install ".[pettingzoo]"`."""

from collections import Counter
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from chinchon import Game, cards
from games.engine.rules import STANDARD, Rules
from games.engine.storing import Json

POINTS_UNIT = 100
CARDS_UNIT = 100
BOUND = 100


def env(rules: Rules = STANDARD, **options: Any) -> AECEnv[str, Json, int]:
    """The options are those of `Game`, and `render_mode`. An illegal action loses the game."""
    strict = wrappers.TerminateIllegalWrapper(Environment(rules, **options), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(strict))


class Environment(AECEnv[str, Json, int]):
    metadata = {"name": "chinchon_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        rules: Rules = STANDARD,
        *,
        seats: int = 2,
        render_mode: str | None = None,
        **length: int,
    ) -> None:
        super().__init__()
        self.render_mode, self._rules, self._options = render_mode, rules, length | {"seats": seats}
        self._seeds, self._cards = Random(), list(cards(rules))
        self.game = Game(rules, **self._options)
        self.actions: list[Json] = [
            *({"type": "draw", "pile": pile} for pile in ("stock", "discard")),
            *(
                {"type": kind, "card": card}
                for kind in ("discard", "close")
                for card in self._cards
            ),
            *({"type": kind} for kind in ("come_back", "ready")),
        ]
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        shape = self._numbers(self.game.view(0)).shape
        self.action_spaces = {
            agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        if seed is not None:
            self._seeds = Random(int(seed))
        self.game = Game(self._rules, seed=self._seeds.getrandbits(64), **self._options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.game.turn or 0]

    def observe(self, agent: str) -> Json:
        seat = self.possible_agents.index(agent)
        view, mask = self.game.view(seat), np.zeros(len(self.actions), np.int8)
        if seat == self.game.turn:
            mask[[self.action_for(move) for move in view["legal"]]] = 1
        return {"observation": self._numbers(view), "action_mask": mask}

    def action_for(self, move: Json) -> int:
        """The number of a move that a bot chose."""
        return self.actions.index({key: move[key] for key in move if key != "round"})

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        move = self.actions[action]
        is_between_rounds = move["type"] in ("come_back", "ready")
        self.game.play(move | {"round": self.game.view()["round"]} if is_between_rounds else move)
        if self.game.turn is not None:
            self.agent_selection = self.possible_agents[self.game.turn]
            return
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = 1 if seat == self.game.winner else -1 / (len(self.agents) - 1)
            self.terminations[agent] = True
        self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode != "ansi":
            return None
        view = self.game.view()
        totals = " ".join(str(seat["total"]) for seat in view["seats"])
        return (
            f"round {view['round']}, totals {totals}, discard {view['discard']};"
            f" {self.agent_selection} holds {' '.join(view['hand'])}"
        )

    def close(self) -> None:
        """It holds nothing that would need closing."""

    def _numbers(self, view: Json) -> np.ndarray[Any, Any]:
        """The seats come in turn order, from the observer's."""
        seats, table = view["seats"], view["table"]
        order = [(view["you"] + step) % len(seats) for step in range(len(seats))]
        pile, taken, thrown = _trails(view)
        planes = [Counter(view["hand"]), Counter([view["discard"]]), Counter(pile)]
        planes += [each[seat] for seat in order for each in (taken, thrown)]
        numbers: list[float] = [plane[card] for plane in planes for card in self._cards]
        for seat in (seats[number] for number in order):
            numbers += [seat["total"] / POINTS_UNIT, seat["out"], seat["came_back"]]
        numbers += [view["phase"] == phase for phase in ("draw", "discard", "result")]
        numbers += [view["stock"] / CARDS_UNIT, table["limit"] / POINTS_UNIT]
        numbers.append(max(table["rounds"] - view["round"] + 1, 0))
        return np.array(numbers, np.float32).clip(-BOUND, BOUND)


def _trails(view: Json) -> tuple[list[str], list[Counter[str]], list[Counter[str]]]:
    """The discard pile; and by seat, what was taken from it and is held, and what was discarded."""
    pile, seats = [view["turned_up"]], view["seats"]
    taken, thrown = ([Counter[str]() for _ in seats] for _ in range(2))
    for move in view["moves"]:
        if move["type"] == "discard":
            pile.append(move["card"])
            taken[move["seat"]] -= Counter([move["card"]])
            thrown[move["seat"]][move["card"]] = 1
        elif move["pile"] == "discard":
            taken[move["seat"]][pile.pop()] += 1
    # What lay below when the stock ran out has been shuffled into the new one.
    return pile[len(pile) - view["discards"] :], taken, thrown
