"""A player's figures over their measured games, beside the site's usual range."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Any, NamedTuple

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.bots.duel import interval_95
from games.models import Seat
from lobby.evidence import measuring, studying
from lobby.models import Conduct

FEWEST_MOVES = 20
FEWEST_CLOSE_CALLS = 20
FEWEST_PLAYERS_FOR_A_RANGE = 5
STANDS_OUT_FROM = 0.8
"""Agreement stands out if even the low end of its 95% interval is this high."""
MOST_OPPONENTS = 3


@dataclass(frozen=True)
class Record:
    """Of one player. A figure is None where there is too little to work it out from."""

    games: Sequence[Conduct]

    @property
    def close_calls(self) -> int:
        return sum(game.close_calls for game in self.games)

    @property
    def agreed(self) -> int:
        return sum(game.agreed for game in self.games)

    @property
    def stands_out(self) -> bool:
        is_enough = self.close_calls >= FEWEST_CLOSE_CALLS
        return is_enough and interval_95(self.agreed, self.close_calls)[0] >= STANDS_OUT_FROM

    def agreement(self) -> float | None:
        is_enough = self.close_calls >= FEWEST_CLOSE_CALLS
        return 100 * self.agreed / self.close_calls if is_enough else None

    def usual_time(self) -> float | None:
        return median(times) if (times := self._times()) else None

    def time_spread(self) -> float | None:
        """Between the quartiles."""
        if not (times := self._times()):
            return None
        low, _middle, high = quantiles(times)
        return high - low

    def _times(self) -> list[float]:
        times = [each / 1000 for game in self.games for each in game.move_ms or ()]
        return times if len(times) >= FEWEST_MOVES else []

    def opponents(self) -> list[tuple[User, int, int]]:
        """The most frequent first: the games with each, and in how many this player was ahead."""
        met, ahead = Counter[User](), Counter[User]()
        for game in self.games:
            for rival in game.rivals:
                if rival.user:
                    met[rival.user] += 1
                    ahead[rival.user] += 0 < (game.seat.place or 0) < (rival.place or 0)
        return [(user, games, ahead[user]) for user, games in met.most_common(MOST_OPPONENTS)]

    def same_opponent(self) -> float | None:
        return self._share(max((games for _user, games, _ahead in self.opponents()), default=0))

    def resigned_quickly(self) -> float | None:
        return self._share(sum(game.resigned_quickly for game in self.games))

    def opponents_resigned_quickly(self) -> float | None:
        return self._share(sum(game.a_rival_resigned_quickly for game in self.games))

    def _share(self, games: int) -> float | None:
        return 100 * games / len(self.games) if self.games else None


FIGURES: dict[StrOrPromise, tuple[Callable[[Record], float | None], str]] = {
    _("Agreement with the expert on close calls"): (Record.agreement, "{:.0f}%"),
    _("Time for a move: the median"): (Record.usual_time, "{:.1f} s"),
    _("Time for a move: the spread of the middle half"): (Record.time_spread, "{:.1f} s"),
    _("Games with the most frequent opponent"): (Record.same_opponent, "{:.0f}%"),
    _("Games that the player resigned quickly"): (Record.resigned_quickly, "{:.0f}%"),
    _("Games that an opponent resigned quickly"): (Record.opponents_resigned_quickly, "{:.0f}%"),
}


class Figure(NamedTuple):
    title: StrOrPromise
    own: str
    usual: str
    """From the lowest tenth of the sampled players to the highest. Empty if they are too few."""


def evidence_on(player: User) -> dict[str, Any]:
    seats = list(studying.latest_seats(player.pk).values_list("pk", flat=True))
    record = Record(_measured(Conduct.objects.filter(seat__in=seats)))
    by_player = defaultdict[int | None, list[Conduct]](list)
    for game in _measured(studying.sample().exclude(seat__user=player)) if seats else ():
        by_player[game.seat.user_id].append(game)
    others = list(map(Record, by_player.values()))
    return {
        "record": record,
        "unmeasured": len(seats) - len(record.games),
        "figures": [_figure(title, *how, record, others) for title, how in FIGURES.items()],
        "sampled": len(others),
        "limits": {
            "games": studying.GAMES,
            "points": measuring.CLOSE_CALL_POINTS,
            "turns": measuring.QUICK_RESIGNATION_TURNS,
            "players": FEWEST_PLAYERS_FOR_A_RANGE,
            "percent": round(100 * STANDS_OUT_FROM),
        },
    }


def _measured(rows: QuerySet[Conduct]) -> list[Conduct]:
    seats = Prefetch("seat__table__seats", Seat.objects.select_related("user__owner"))
    whole = rows.filter(move_ms__isnull=False).select_related("seat__table").prefetch_related(seats)
    return list(whole.order_by("-seat__started_at"))


def _figure(
    title: StrOrPromise,
    read: Callable[[Record], float | None],
    shape: str,
    record: Record,
    others: Sequence[Record],
) -> Figure:
    own, usual = read(record), ""
    values = [value for each in others if (value := read(each)) is not None]
    if len(values) >= FEWEST_PLAYERS_FOR_A_RANGE:
        low, *_between, high = quantiles(values, n=10, method="inclusive")
        usual = f"{shape.format(low)} – {shape.format(high)}"
    return Figure(title, "" if own is None else shape.format(own), usual)
