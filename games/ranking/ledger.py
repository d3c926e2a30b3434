"""Counting games in memory, between one read and one write of their players' rows."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from itertools import permutations
from typing import Any

from django.db.models import Model, Prefetch, QuerySet

from accounts import failures
from games.models import Game, HeadToHead, Rating, Seat, Statistics
from games.ranking import boards, counts, progress
from games.ranking.skill import TUNINGS, Skill, after_game

BATCH = 25

# For each model, the fields that name a row and those that are counted.
STATISTICS_FIELDS = (["user_id"], ["counts", "progress", "periods"])
RATING_FIELDS = (["user_id", "kind"], ["mu", "sigma", "games", "opponents", "played_at"])
RECORD_FIELDS = (["user_id", "opponent_id"], ["ahead", "behind"])


def whole(games: QuerySet[Game]) -> QuerySet[Game]:
    seats = Prefetch("table__seats", Seat.objects.select_related("user"))
    return games.select_related("table").prefetch_related(seats, "rounds", "hints")


def count(games: Sequence[Game]) -> None:
    """Adds `whole` games, in their order of counting, to what is stored."""
    companies = [{seat.user_id or 0 for seat in game.table.seats.all()} - {0} for game in games]
    users, ledger = set[int]().union(*companies), Ledger()
    ledger.statistics = Statistics.objects.in_bulk(users)
    ratings = Rating.objects.filter(user__in=users)
    ledger.ratings = {(each.user_id, each.kind): each for each in ratings}
    met = {pair for company in companies for pair in permutations(company, 2)}
    records = HeadToHead.objects.filter(user__in=users, opponent__in=users)
    for one, other, ahead, behind in records.values_list("user", "opponent", "ahead", "behind"):
        if (one, other) in met:
            ledger.records[one, other] = (ahead, behind)

    ledger.add(games)

    upsert(ledger.statistics.values(), *STATISTICS_FIELDS)
    upsert(ledger.ratings.values(), *RATING_FIELDS)
    new_records = (
        HeadToHead(user_id=one, opponent_id=other, ahead=ahead, behind=behind)
        for (one, other), (ahead, behind) in ledger.records.items()
    )
    upsert(new_records, *RECORD_FIELDS)
    ledger.save_seats()
    boards.refresh(users)


class Ledger:
    """With `only_for`, it counts only those users' statistics and head-to-head records."""

    def __init__(self, only_for: Collection[int] | None = None) -> None:
        self.only_for = only_for
        self.statistics: dict[int, Statistics] = {}
        self.ratings: dict[tuple[int, str], Rating] = {}
        self.records: dict[tuple[int, int], tuple[int, int]] = {}
        """How often the first of two users was ahead of the second, and how often behind."""
        self._changed_seats: list[Seat] = []

    def add(self, games: Iterable[Game]) -> None:
        for game in games:
            if game.finished_at:
                self._add(game, game.finished_at)

    def save_seats(self) -> None:
        Seat.objects.bulk_update(self._changed_seats, ["rating", "rating_change"])
        self._changed_seats.clear()

    def _counts_for(self, *user_ids: int) -> bool:
        return self.only_for is None or any(each in self.only_for for each in user_ids)

    def _note_rating(self, seat: Seat, rating: int | None, change: int | None) -> None:
        if (seat.rating, seat.rating_change) != (rating, change):
            seat.rating, seat.rating_change = rating, change
            self._changed_seats.append(seat)

    def _add(self, game: Game, finished_at: datetime) -> None:
        seats = list(game.table.seats.all())
        for seat in seats if game.voided else ():
            self._note_rating(seat, None, None)
        people = {seat.user_id: seat for seat in seats if seat.user_id}
        # After an abort only those have a place who were out before it, and they have lost.
        placed = {user_id: seat for user_id, seat in people.items() if seat.place}
        for user_id in placed:
            self.statistics.setdefault(user_id, Statistics(user_id=user_id))
        try:
            new_figures = {
                user_id: (
                    counts.with_game(self.statistics[user_id].counts, game, len(seats), seat),
                    progress.with_game(self.statistics[user_id].progress, game, seats, seat),
                )
                for user_id, seat in placed.items()
                if self._counts_for(user_id)
            }
        except Exception as error:
            # A damaged game is left out of the rankings.
            failures.note(count, game.pk, error)
            return
        for user_id, new in new_figures.items():
            self.statistics[user_id].counts, self.statistics[user_id].progress = new
        if placed and not game.with_computers:
            self._add_records(people)
        if placed and game.rated and not (game.voided or self.only_for):
            self._rate(people, game.table.rating_kind, finished_at)
            if game.winner is not None:
                self._add_win(people, finished_at)
        if game.winner is not None and rates_bots(seats) and not (game.voided or self.only_for):
            self._rate_bots(people, game.table.rating_kind, finished_at)

    def _add_records(self, people: dict[int, Seat]) -> None:
        for one, other in permutations(people, 2):
            if self._counts_for(one, other):
                ahead, behind = self.records.get((one, other), (0, 0))
                lead = (people[other].place or 0) - (people[one].place or 0)
                self.records[one, other] = (ahead + (lead > 0), behind + (lead < 0))

    def _rate(self, people: dict[int, Seat], kind: str, moment: datetime) -> None:
        ratings = [
            self.ratings.setdefault(
                (user_id, kind), Rating(user_id=user_id, kind=kind, **Skill()._asdict())
            )
            for user_id in people
        ]
        places = [seat.place or 0 for seat in people.values()]
        skills = after_game([Skill(each.mu, each.sigma) for each in ratings], places, TUNINGS[kind])
        for rating, skill, seat in zip(ratings, skills, people.values(), strict=True):
            before = rating.value
            rating.mu, rating.sigma = skill
            rating.games += 1
            rating.played_at = moment
            rating.opponents = _first_few(rating.opponents, people.keys() - {rating.user_id})
            self._note_rating(seat, rating.value, rating.value - before)

    def _rate_bots(self, players: dict[int, Seat], kind: str, moment: datetime) -> None:
        """A person counts with their own rating, which stays as it is."""
        keys = [(pk, boards.BOTS if seat.is_a_bots else kind) for pk, seat in players.items()]
        ratings = [
            self.ratings.get(key) or Rating(user_id=key[0], kind=key[1], **Skill()._asdict())
            for key in keys
        ]
        places = [seat.place or 0 for seat in players.values()]
        skills = after_game([Skill(each.mu, each.sigma) for each in ratings], places, TUNINGS[kind])
        for key, rating, skill in zip(keys, ratings, skills, strict=True):
            if rating.kind == boards.BOTS:
                (rating.mu, rating.sigma), rating.played_at = skill, moment
                rating.games += 1
                self.ratings[key] = rating

    def _add_win(self, people: dict[int, Seat], moment: datetime) -> None:
        winner = next(user_id for user_id, seat in people.items() if seat.place == 1)
        periods = self.statistics[winner].periods
        for name, board in boards.periods_of(moment).items():
            if periods.get(name, {}).get("board") != board:
                periods[name] = {"board": board, "wins": 0, "beaten": []}
            periods[name]["wins"] += 1
            periods[name]["beaten"] = _first_few(periods[name]["beaten"], people.keys() - {winner})


def rates_bots(seats: Sequence[Seat]) -> bool:
    """Not beside a computer, and not against a bot's own owner or their other bots."""
    behind = {seat.user.owner_id or seat.user.pk for seat in seats if seat.user and not seat.level}
    return len(behind) == len(seats) and any(seat.is_a_bots for seat in seats)


def _first_few(known: list[int], met: set[int]) -> list[int]:
    return [*known, *sorted(met.difference(known))][: boards.OPPONENTS_NEEDED]


def upsert(rows: Iterable[Model], key: Sequence[str], fields: Sequence[str]) -> None:
    listed: list[Any] = list(rows)
    if listed:
        type(listed[0]).objects.bulk_create(
            listed, update_conflicts=True, unique_fields=key, update_fields=fields
        )
