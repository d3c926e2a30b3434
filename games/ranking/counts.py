"""What one finished game adds to one player's statistics."""

from collections import Counter
from collections.abc import Sequence

from games.engine.rules import HAND_SIZE
from games.engine.state import Exit
from games.engine.storing import read_rules
from games.models import Game, RoundResult, Seat


def with_game(old: dict[str, int], game: Game, seats: int, seat: Seat) -> dict[str, int]:
    counts = Counter(old)
    rounds = [each for each in game.rounds.all() if each.result["players"][seat.number]]
    rules = read_rules(game.table.rules)
    if rules.joker:
        counts["deals"] += len(rounds)
        counts["jokers"] += sum(each.joker_to == seat.number for each in rounds)
        # In 240ths, which keeps the chance of either deck a whole number.
        counts["joker_chances"] += len(rounds) * 240 * HAND_SIZE // (4 * len(rules.ranks))

    has_won = seat.place == 1
    if game.with_computers:
        counts.update(computer_games=1, computer_wins=int(has_won))
        return dict(counts)
    for group in ("", f":limit:{game.table.limit}", f":seats:{seats}"):
        counts.update({f"games{group}": 1, f"wins{group}": int(has_won)})
    counts["abandoned"] += seat.exit == Exit.FORFEITED
    counts["streak"] = counts["streak"] + 1 if has_won else 0
    counts["best_streak"] = max(counts["best_streak"], counts["streak"])
    counts.update(_of_rounds(rounds, seat.number, is_rated=game.rated and not game.voided))
    return dict(counts)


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
