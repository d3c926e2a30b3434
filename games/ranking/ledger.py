"""Counting a batch of games in memory, between one read and one write of its players' rows."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import permutations
from typing import Any

from django.db.models import Model

from accounts import failures
from games.models import Game, HeadToHead, Rating, Seat, Statistics
from games.ranking import boards, counts
from games.ranking.skill import TUNINGS, Skill, after_game


def count(games: Sequence[Game], only_for: int | None = None) -> None:
    """The games come in their order of counting, with seats and rounds prefetched.

    With `only_for`, only that user's statistics and head-to-head records change.
    """
    users = {seat.user_id for game in games for seat in game.table.seats.all()}
    ledger = _Ledger(users, only_for)
    for game in games:
        if game.finished_at:
            ledger.add(game, game.finished_at)
    ledger.save()


class _Ledger:
    def __init__(self, user_ids: set[int | None], only_for: int | None) -> None:
        self.only_for = only_for
        self.users = {user_id for user_id in user_ids if user_id}
        self.statistics = Statistics.objects.in_bulk(self.users)
        ratings = Rating.objects.filter(user__in=self.users)
        self.ratings = {(each.user_id, each.kind): each for each in ratings}
        records = HeadToHead.objects.filter(user__in=self.users, opponent__in=self.users)
        self.records = {(each.user_id, each.opponent_id): each for each in records}
        self.rated_seats: list[Seat] = []

    def add(self, game: Game, finished_at: datetime) -> None:
        seats = list(game.table.seats.all())
        people = {seat.user_id: seat for seat in seats if seat.user_id}
        # After an abort only those have a place who were out before it, and they have lost.
        placed = {user_id: seat for user_id, seat in people.items() if seat.place}
        for user_id in placed:
            self.statistics.setdefault(user_id, Statistics(user_id=user_id))
        try:
            new_counts = {
                user_id: counts.with_game(self.statistics[user_id].counts, game, len(seats), seat)
                for user_id, seat in placed.items()
                if self.only_for in (None, user_id)
            }
        except Exception as error:
            # A damaged game is left out of the rankings.
            failures.note(count, game.pk, error)
            return
        for user_id, new in new_counts.items():
            self.statistics[user_id].counts = new
        if placed and not game.with_computers:
            self._add_records(people)
        if placed and game.rated and not (game.voided or self.only_for):
            self._rate(people, game.table.rating_kind, finished_at)
            if game.winner is not None:
                self._add_win(people, finished_at)

    def save(self) -> None:
        _upsert(self.statistics.values(), ["user"], ["counts", "periods"])
        _upsert(self.records.values(), ["user", "opponent"], ["ahead", "behind"])
        fields = ["mu", "sigma", "games", "opponents", "played_at"]
        _upsert(self.ratings.values(), ["user", "kind"], fields)
        Seat.objects.bulk_update(self.rated_seats, ["rating", "rating_change"], batch_size=100)
        boards.refresh(self.users)

    def _add_records(self, people: dict[int, Seat]) -> None:
        for one, other in permutations(people, 2):
            if self.only_for not in (None, one, other):
                continue
            record = self.records.setdefault(
                (one, other), HeadToHead(user_id=one, opponent_id=other)
            )
            lead = (people[other].place or 0) - (people[one].place or 0)
            record.ahead += lead > 0
            record.behind += lead < 0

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
            seat.rating, seat.rating_change = rating.value, rating.value - before
            self.rated_seats.append(seat)

    def _add_win(self, people: dict[int, Seat], moment: datetime) -> None:
        winner = next(user_id for user_id, seat in people.items() if seat.place == 1)
        periods = self.statistics[winner].periods
        for name, board in boards.periods_of(moment).items():
            if periods.get(name, {}).get("board") != board:
                periods[name] = {"board": board, "wins": 0, "beaten": []}
            periods[name]["wins"] += 1
            periods[name]["beaten"] = _first_few(periods[name]["beaten"], people.keys() - {winner})


def _first_few(known: list[int], met: set[int]) -> list[int]:
    return [*known, *sorted(met.difference(known))][: boards.OPPONENTS_NEEDED]


def _upsert(rows: Iterable[Model], key: list[str], fields: list[str]) -> None:
    listed: list[Any] = list(rows)
    if listed:
        type(listed[0]).objects.bulk_create(
            listed, update_conflicts=True, unique_fields=key, update_fields=fields, batch_size=500
        )
