"""What one finished game adds to a player's level, personal bests and milestones."""

from collections.abc import Sequence

from games.bots.levels import Level
from games.engine.state import Exit
from games.engine.storing import Json
from games.models import Game, Seat
from games.models.kinds import Kind
from games.ranking import feats, level
from games.ranking.skill import Skill

NONE_YET: Json = {
    "skill": list(level.BEGINNER),
    "measured_games": 0,
    "kings_in_a_row": 0,
    "bests": {},
    "milestones": {},
}


def with_game(old: Json, game: Game, seats: Sequence[Seat], seat: Seat) -> Json:
    """A best and a milestone each name the game in which they were reached."""
    # Those deals can be learnt by heart.
    if game.table.kind == Kind.PAST_DEALS:
        return old
    rounds = sorted(game.rounds.all(), key=lambda each: each.number)
    results = [each.result for each in rounds if each.result["players"][seat.number]]
    new, played = NONE_YET | old, feats.Played(game, seat, seats, results)
    if played.computer:
        # Or resigning early would cost less than losing at the end.
        length = level.usual_rounds(game.table.length) if seat.exit == Exit.RESIGNED else 0
        skill = level.after(
            Skill(*new["skill"]), played.computer, max(len(results), length), has_won=played.has_won
        )
        new |= {"skill": list(skill), "measured_games": new["measured_games"] + 1}
    if played.rivals_level == Level.EXPERT:
        has_won_unaided = played.has_won and played.computer
        new["kings_in_a_row"] = new["kings_in_a_row"] + 1 if has_won_unaided else 0
    where = {"table": game.table.code, "at": game.finished_at and game.finished_at.isoformat()}
    new["bests"] = new["bests"] | {
        name: where | {"value": value}
        for name, value in feats.measures(played).items()
        if value > new["bests"].get(name, {"value": 0})["value"]
    }
    reached = feats.milestones(played, new["kings_in_a_row"])
    new["milestones"] = dict.fromkeys(reached, where) | new["milestones"]
    return new
