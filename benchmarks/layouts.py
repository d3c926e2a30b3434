"""Times the best layout against brute force, and counts every hand of seven cards.

Run it from the project's root: `.venv/bin/python -m benchmarks.layouts [--skip-count]`
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from multiprocessing import Pool

from games.engine.cards import deck_for
from games.engine.closing import best_close
from games.engine.layouts import best_layout
from games.engine.melds import is_meld
from games.engine.rules import HAND_SIZE, STANDARD
from tests.brute_force import BruteForce

DECK = deck_for(STANDARD)
BITS = [DECK.pack([card]) for card in DECK.cards]
TARGET_RATIO = 20
KNOWN = {
    "hands": 18_643_560,
    "Chinchón": 16,
    "run of seven with the joker": 93,
    "other hands with all seven in melds": 9_568,
    "six in melds and one card worth 3 or less": 75_907,
    "fewest points, summed": 640_150_286,
    "melds of three to seven cards": 695,
}


def seconds_a_hand(lay_out: Callable[[list[str]], object], hands: list[list[str]]) -> float:
    began = time.process_time()
    for hand in hands:
        lay_out(hand)
    return (time.process_time() - began) / len(hands)


def measure_speed() -> bool:
    chance = random.Random(1)
    hands = [chance.sample(DECK.cards, HAND_SIZE) for _ in range(50_000)]
    # Both start from the cards' names, and the engine with empty caches.
    engine = seconds_a_hand(lambda hand: best_layout(DECK.pack(hand), DECK), hands)
    plain = seconds_a_hand(BruteForce().best_left, hands)
    print(f"engine {engine * 1e6:.1f} µs a hand, brute force {plain * 1e6:.1f} µs")
    print(f"ratio {plain / engine:.1f} (target: {TARGET_RATIO})")
    return plain / engine >= TARGET_RATIO


def count_hands(lowest_two: tuple[int, int]) -> Counter[str]:
    first, second = lowest_two
    counts: Counter[str] = Counter()
    for rest in combinations(BITS[second + 1 :], HAND_SIZE - 2):
        hand = BITS[first] + BITS[second] + sum(rest)
        points = best_layout(hand, DECK).points
        counts["hands"] += 1
        counts["fewest points, summed"] += points
        if points <= STANDARD.close_at_most and (close := best_close(hand, DECK)):
            if close.chinchon:
                counts["Chinchón"] += 1
            elif close.is_run_of_seven:
                counts["run of seven with the joker"] += 1
            elif not close.layout.left:
                counts["other hands with all seven in melds"] += 1
            else:
                counts["six in melds and one card worth 3 or less"] += 1
    return counts


def count_melds(size: int) -> Counter[str]:
    melds = sum(is_meld(sum(group), DECK) for group in combinations(BITS, size))
    return Counter({"melds of three to seven cards": melds})


def check_counts() -> bool:
    with Pool() as pool:
        parts = pool.map(count_hands, combinations(range(len(BITS)), 2), chunksize=1)
        parts += pool.map(count_melds, range(3, HAND_SIZE + 1))
    counts = sum(parts, Counter[str]())
    for name, known in KNOWN.items():
        verdict = "as known" if counts[name] == known else f"WRONG: {known:,} is known"
        print(f"{counts[name]:>13,}  {name}: {verdict}")
    return counts == Counter(KNOWN)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skip-count", action="store_true", help="only measure the speed")
    skip_count = parser.parse_args().skip_count
    fast = measure_speed()
    return 0 if (skip_count or check_counts()) and fast else 1


if __name__ == "__main__":
    sys.exit(main())
