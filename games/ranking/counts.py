"""What one finished game adds to one player's statistics."""

from collections import Counter
from collections.abc import Sequence

from games.engine.cards import deck_for
from games.engine.rules import HAND_SIZE, Rules
from games.engine.state import Exit
from games.models import Game, RoundResult, Seat

WITH_COMPUTERS = "computer_"
"""Before the name of each count of the games in which a computer sat or stood in."""
# A deal's chance of a joker is counted in so many parts, which keeps it a whole number.
CHANCE_PARTS = {"joker_chances": 240, "printed_joker_chances": 150}


def with_game(old: dict[str, int], game: Game, seats: int, seat: Seat) -> dict[str, int]:
    counts = Counter(old)
    rounds = [each for each in game.rounds.all() if each.result["players"][seat.number]]
    counts.update(_of_jokers(rounds, seat.number, game.table.chosen_rules))

    apart = WITH_COMPUTERS if game.with_computers else ""
    has_won, streak = seat.place == 1, f"{apart}streak"
    added = _of_rounds(rounds, seat.number, is_rated=game.rated and not game.voided)
    added["abandoned"] = int(seat.exit == Exit.FORFEITED)
    for group in ("", f":limit:{game.table.length.key}", f":seats:{seats}"):
        added |= {f"games{group}": 1, f"wins{group}": int(has_won)}
    counts.update({apart + name: more for name, more in added.items()})
    counts[streak] = counts[streak] + 1 if has_won else 0
    counts[f"{apart}best_streak"] = max(counts[f"{apart}best_streak"], counts[streak])
    return dict(counts)


def jokers_expected(counts: Counter[str]) -> float:
    return sum(counts[name] / parts for name, parts in CHANCE_PARTS.items())


def _of_jokers(rounds: Sequence[RoundResult], seat: int, rules: Rules) -> dict[str, int]:
    deck = deck_for(rules)
    if not deck.jokers:
        return {}
    chances = "printed_joker_chances" if rules.printed_jokers else "joker_chances"
    each_deal = CHANCE_PARTS[chances] * HAND_SIZE * len(deck.jokers) // len(deck.cards)
    return {
        "deals": len(rounds),
        "jokers": sum((each.jokers_to or [each.joker_to]).count(seat) for each in rounds),
        chances: len(rounds) * each_deal,
    }


def _of_rounds(rounds: Sequence[RoundResult], seat: int, is_rated: bool) -> dict[str, int]:
    closed = [each.result for each in rounds if each.result["closer"] == seat]
    chinchons = sum(result["chinchon"] for result in closed)
    return {
        "rounds": len(rounds),
        "points": sum(each.result["players"][seat]["points"] for each in rounds),
        "closed": len(closed),
        "chinchons": chinchons,
        "rated_chinchons": chinchons * is_rated,
    }
