"""How often the coach's advice is really better: `python -m benchmarks.coach`.

Both moves of each finding are played out to the round's end, from deals that fit what the player
saw. The normal player makes all later moves, so the expert does not judge its own opinion.
"""

import argparse
import hashlib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.after_game import coach
from games.bots.duel import interval_95
from games.bots.explaining.decision import Decision
from games.bots.levels import Level, choose
from games.engine.dealing import start
from games.engine.moves import By, Kind, Move
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import STANDARD
from games.engine.shuffle import Chance
from games.engine.state import Setup, State
from games.engine.storing import read_move

TARGET = 0.85
REVIEWED = (Level.EASY, Level.NORMAL, Level.BASELINE)


class Finding(NamedTuple):
    state: State
    played: Move
    better: Move
    fault: str


def findings(seed: int) -> Iterator[Finding]:
    """All that the reviews list, of two-player games to 100 against the expert."""
    for game in count():
        secret = hashlib.sha256(f"coach:{seed}:{game}".encode()).digest()
        levels, chance = (REVIEWED[game % len(REVIEWED)], Level.EXPERT), Random(secret)
        states = [start(Setup(STANDARD, 100, Chance(secret, ("", ""))))]
        moves = [Move(Kind.START, by=By.SERVER)]
        while (state := states[-1]).winner is None:
            if state.turn is None:
                moves.append(Move(Kind.DEAL))
            else:
                moves.append(choose(levels[state.turn], observe(state, state.turn), chance))
            states.append(apply(state, moves[-1]))
        for each in coach.review(states, moves, 0, lambda _: None)["findings"]:
            played, better = read_move(each["played"]), read_move(each["better"])
            yield Finding(states[each["seq"] - 1], played, better, each["fault"])


def fitting_deal(state: State, decision: Decision, chance: Random) -> State:
    """The cards that the player has not seen, dealt anew to the rival and the stock."""
    deck, memory = state.setup.deck, decision.position.reading.memory
    shown, unseen = deck.unpack(memory.trails[1].shown), list(deck.unpack(memory.unseen))
    chance.shuffle(unseen)
    hidden = len(state.round.hands[1]) - len(shown)
    hands = (state.round.hands[0], (*shown, *unseen[:hidden]))
    return state.with_round(hands=hands, stock=tuple(unseen[hidden:]))


def played_out(state: State, move: Move, decision: Decision, seed: int) -> float:
    """What the round's result is worth to the player, by its effect on the game."""
    state, chance, stakes = apply(state, move), Random(seed), decision.position.stakes
    while state.turn is not None:
        state = apply(state, choose(Level.NORMAL, observe(state, state.turn), chance))
    result = state.round.result
    assert result
    if result.chinchon:
        return stakes.chinchon if result.closer == 0 else stakes.lost_at_once()
    return stakes.scoring([result.hands[seat].points for seat in (0, 1)])


def gain_of(finding: Finding, deals: int) -> float:
    decision, chance, gains = Decision(observe(finding.state, 0)), Random(0), []
    for seed in range(deals):
        deal = fitting_deal(finding.state, decision, chance)
        better, played = (
            played_out(deal, move, decision, seed) for move in (finding.better, finding.played)
        )
        gains.append(better - played)
    return fmean(gains)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"findings": 200, "deals": 600, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    listed = list(islice(findings(asked.seed), asked.findings))
    with ProcessPoolExecutor(asked.workers) as pool:
        gains = list(pool.map(partial(gain_of, deals=asked.deals), listed))
    right = Counter(each.fault for each, gain in zip(listed, gains, strict=True) if gain > 0)
    for fault, number in Counter(each.fault for each in listed).most_common():
        print(f"{fault:<22} {right[fault]} of {number}")
    low, high = interval_95(right.total(), len(listed))
    share = right.total() / len(listed)
    print(
        f"The advised move is better in {right.total()} of {len(listed)}: {share:.1%}"
        f" (95% interval {low:.1%} to {high:.1%}; target {TARGET:.0%}),"
        f" by {fmean(gains):.1f} points on average."
    )
    raise SystemExit(share < TARGET)


if __name__ == "__main__":
    main()
