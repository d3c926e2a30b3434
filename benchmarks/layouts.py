"""Times the best layout and the slowest known positions, and counts every hand of seven cards.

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

from games.engine.cards import Deck, deck_for
from games.engine.closing import best_close, closing_cards
from games.engine.house_rules import rules_with
from games.engine.layouts import best_layout
from games.engine.melds import is_meld
from games.engine.rules import HAND_SIZE, STANDARD
from games.engine.showdown import score_close
from tests.brute_force import BruteForce

DECK = deck_for(STANDARD)
BITS = [DECK.pack([card]) for card in DECK.cards]
FOUR_JOKERS = deck_for(rules_with("argentina", {"decks": "2"}))
TARGET_RATIO = 20
MOST_FOR_TWO_DECKS = 5
# The slowest that a search found.
SLOW_SHOWDOWN = (
    "10o 11o 12o 10o 2j 12o 1b | 8c 8b 7c 6c 7c 5c 1j | 11c 9c 8c 12e 2j 2e 11o | "
    "1j 10c 11e 5o 8e 8b 4e | 11b 3b 6b 3b 6b 2b 11b | 10e 9o 9b 9e 1o 6e 6o | "
    "4o 5b 5e 7o 8o 2o 2b | 10e 10b 7b 1c 3o 7e 7o"
)
SLOW_HAND = "5o 5o 5c 5c 5e 5e 5b 5b"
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


def random_hands(deck: Deck) -> list[list[str]]:
    chance = random.Random(1)
    return [chance.sample(deck.cards, HAND_SIZE) for _ in range(50_000)]


def measure_speed() -> bool:
    hands = random_hands(DECK)
    # Both start from the cards' names, and the engine with empty caches.
    engine = seconds_a_hand(lambda hand: best_layout(DECK.pack(hand), DECK), hands)
    plain = seconds_a_hand(BruteForce().best_left, hands)
    print(f"engine {engine * 1e6:.1f} µs a hand, brute force {plain * 1e6:.1f} µs")
    print(f"ratio {plain / engine:.1f} (target: {TARGET_RATIO})")
    twins = seconds_a_hand(
        lambda hand: best_layout(FOUR_JOKERS.pack(hand), FOUR_JOKERS), random_hands(FOUR_JOKERS)
    )
    print(f"two decks with four jokers {twins * 1e6:.1f} µs a hand")
    print(f"ratio {twins / engine:.1f} (target: at most {MOST_FOR_TWO_DECKS})")
    return plain / engine >= TARGET_RATIO and twins / engine <= MOST_FOR_TWO_DECKS


def measure_slow_positions() -> None:
    hands = dict(enumerate(tuple(hand.split()) for hand in SLOW_SHOWDOWN.split("|")))
    began = time.process_time()
    score_close(hands, FOUR_JOKERS)
    scored = time.process_time()
    closing_cards(FOUR_JOKERS.pack(SLOW_HAND.split()), FOUR_JOKERS)
    print(f"a slow showdown of eight hands {(scored - began) * 1e3:.0f} ms")
    print(f"the closing cards of eight fives {(time.process_time() - scored) * 1e3:.0f} ms")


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
    measure_slow_positions()
    return 0 if (skip_count or check_counts()) and fast else 1


if __name__ == "__main__":
    sys.exit(main())
