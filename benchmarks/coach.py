"""How often the coach's advice is really better: `python -m benchmarks.coach`.

Both moves of each finding are played out to the round's end, from deals that fit what the player
saw. Casual players make all later moves, so the expert does not judge its own opinion.
"""

import argparse
import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice, product
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.after_game import coach
from games.bots.duel import interval_95, move_between_rounds
from games.bots.expert.choosing import Thought
from games.bots.expert.features.memory import NO_CARD
from games.bots.expert.features.pack import PLACES
from games.bots.expert.model import load_model
from games.bots.expert.network import Array
from games.bots.expert.stakes import merit
from games.bots.expert.standings import standings_of
from games.bots.levels import Level, choose
from games.bots.turn import Turn
from games.engine.dealing import start
from games.engine.house_rules import PRESETS, rules_with
from games.engine.moves import By, Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import HAND_SIZE, Rules
from games.engine.shuffle import Chance
from games.engine.state import Setup, State
from games.engine.storing import read_move
from scripts.tune_expert.contest import STEADY_HABITS
from scripts.tune_expert.copying import copies_of
from scripts.tune_expert.simulator.compiling import compiled
from scripts.tune_expert.simulator.rounds import NOBODY, draw, end_turn
from scripts.tune_expert.simulator.thinking import play_up_to_a_thought
from scripts.tune_expert.tables import as_records

TARGET = 0.9
REVIEWED = (Level.EASY, Level.NORMAL, Level.BASELINE)


class Finding(NamedTuple):
    state: State
    played: Move
    better: Move
    fault: str


def findings(rules: Rules, seats: int, seed: int) -> Iterator[Finding]:
    """All that the reviews list, of games to 100 against experts."""
    for game in count():
        secret = hashlib.sha256(f"coach:{seed}:{game}".encode()).digest()
        reviewed, chance = REVIEWED[game % len(REVIEWED)], Random(secret)
        states = [start(Setup(rules, 100, Chance(secret, ("",) * seats)))]
        moves = [Move(Kind.START, by=By.SERVER)]
        while (state := states[-1]).winner is None:
            if state.turn is None:
                moves.append(move_between_rounds(state))
            else:
                level = Level.EXPERT if state.turn else reviewed
                moves.append(choose(level, observe(state, state.turn), chance))
            states.append(apply(state, moves[-1]))
        for each in coach.review(states, moves, 0, lambda _: None)["findings"]:
            played, better = read_move(each["played"]), read_move(each["better"])
            yield Finding(states[each["seq"] - 1], played, better, each["fault"])


def fitting_deals(state: State, thought: Thought, deals: int) -> Array:
    """The cards that the player has not seen, dealt anew to the rivals and the stock."""
    rounds, memory = copies_of(state, deals), thought.memory
    rounds["habits"] = STEADY_HABITS
    unseen = np.random.default_rng(0).permuted([_places(*memory.unseen)] * deals, axis=1)
    for seat, trail in enumerate(memory.rivals, start=1):
        shown = _places(trail.shown, trail.shown_twice)
        hidden, unseen = np.split(unseen, [HAND_SIZE - len(shown)], axis=1)
        rounds["hands"][:, seat, :HAND_SIZE] = np.hstack([np.tile(shown, (deals, 1)), hidden])
    rounds["stock"][:, : memory.stock_size] = unseen[:, : memory.stock_size]
    return rounds


def _places(*copies: int) -> list[int]:
    return [place for faces in copies for place in range(PLACES) if faces >> place & 1]


@compiled
def _begin_with(rounds: Array, packs: Array, takes: bool, place: int, closes: bool) -> None:
    for index in range(len(rounds)):
        this = rounds[index]
        if this.must_draw:
            draw(this, takes)
        else:
            end_turn(this, closes, place, packs[0])


def played_out(rounds: Array, move: Move, thought: Thought) -> float:
    """What the round's result is worth to the player, by its effect on the game."""
    packs, stakes = as_records([thought.pack]), thought.stakes
    place = thought.places.get(move.card or "", NO_CARD)
    _begin_with(rounds, packs, move.pile is Pile.DISCARD, place, move.kind is Kind.CLOSE)
    play_up_to_a_thought(rounds, packs)
    seen = thought.turn.seen
    players = [seen.players[seat] for seat in (thought.turn.seat, *thought.sight.rivals)]
    standings = standings_of(players, seen.limit, 0, seen.rules)
    merits = merit(standings, rounds["points"][:, : len(players)], load_model().standing)
    at_once = np.where(rounds["chinchon_by"] == 0, stakes.chinchon, stakes.lost)
    worths = (merits - stakes.middle) * stakes.scale
    return float(np.where(rounds["chinchon_by"] == NOBODY, worths, at_once).mean())


def gain_of(finding: Finding, deals: int) -> float:
    thought = Thought(Turn(observe(finding.state, 0)))
    rounds = fitting_deals(finding.state, thought, deals)
    better, played = (
        played_out(rounds.copy(), move, thought) for move in (finding.better, finding.played)
    )
    return better - played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"findings": 200, "deals": 1500, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--preset", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--seats", nargs="+", type=int, default=[2, 4])
    asked, shares = parser.parse_args(), []
    kinds, right = Counter[str](), Counter[str]()
    for seats, preset in product(asked.seats, asked.preset):
        listed = list(islice(findings(rules_with(preset, {}), seats, asked.seed), asked.findings))
        gains = [gain_of(each, asked.deals) for each in listed]
        proved = [each.fault for each, gain in zip(listed, gains, strict=True) if gain > 0]
        kinds.update(each.fault for each in listed)
        right.update(proved)
        low, high = interval_95(len(proved), len(listed))
        shares.append(len(proved) / len(listed))
        print(
            f"{preset}, {seats} seats: the advised move is better in {len(proved)} of"
            f" {len(listed)}, {shares[-1]:.1%} (95% interval {low:.1%} to {high:.1%};"
            f" target {TARGET:.0%}), by {fmean(gains):.1f} points on average.",
            flush=True,
        )
    for fault, number in kinds.most_common():
        print(f"{fault:<22} {right[fault]} of {number}")
    raise SystemExit(min(shares) < TARGET)


if __name__ == "__main__":
    main()
