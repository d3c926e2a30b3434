"""What each of the three networks learns from practice."""

import numpy as np

from games.bots.expert import standings
from games.bots.expert.features.clues import CLUES, UNSEEN, UNSEEN_TWICE, Reading
from games.bots.expert.model import POINTS
from games.bots.expert.network import Array, Network
from games.bots.expert.reading import sigmoid, unpacked
from games.bots.expert.standings import Standings
from scripts.tune_expert.learning import Learner
from scripts.tune_expert.practice import Lessons, Results, Surveys
from scripts.tune_expert.simulator.truths import IN_THE_STOCK, OFFERS, TWICE_IN_THE_STOCK

# What the moves of a lesson share is mostly luck, so it counts for less than how they differ.
SHARED_WEIGHT = 0.15


def study_values(learner: Learner, lessons: Lessons, settled: Network, rate: float) -> None:
    """A move is worth what the player had one turn later: temporal differences."""
    is_used, goes_on, targets = lessons.is_used, lessons.goes_on, lessons.worths / POINTS
    targets[goes_on] = settled(lessons.rows[goes_on, 1].astype(np.float32))[:, 0]

    def slope_of(values: Array) -> Array:
        errors = np.zeros_like(lessons.worths)
        errors[is_used] = values[:, 0] - targets[is_used]
        shared = errors.sum(axis=1, keepdims=True) / np.maximum(
            is_used.sum(axis=1, keepdims=True), 1
        )
        return np.asarray((errors - (1 - SHARED_WEIGHT) * shared)[is_used][:, None] / len(errors))

    learner.step(lessons.rows[is_used, 0].astype(np.float32), slope_of, rate)


def study_reading(learner: Learner, surveys: Surveys, rate: float) -> None:
    """A logistic fit for each card that is unseen or in the hand."""
    planes, truths = (unpacked(each).swapaxes(1, 2) for each in surveys)
    copies = planes[..., UNSEEN] + planes[..., UNSEEN_TWICE]
    counts = np.ones_like(truths[..., : len(Reading._fields)])
    counts[..., IN_THE_STOCK] = copies
    # If the round ended first, nothing was offered.
    counts[..., OFFERS] = planes[..., UNSEEN] * (surveys.truths[:, OFFERS, None] != 0)
    truths[..., IN_THE_STOCK] += truths[..., TWICE_IN_THE_STOCK]
    hits = np.minimum(truths[..., : counts.shape[-1]], counts)
    is_card = planes[..., :4].any(axis=-1)

    def slope_of(odds: Array) -> Array:
        return np.asarray((counts[is_card] * sigmoid(odds) - hits[is_card]) / len(odds))

    learner.step(planes[is_card].reshape(-1, CLUES), slope_of, rate)


def study_standings(
    learner: Learner, results: Results, settled: Network, chance: np.random.Generator, rate: float
) -> None:
    """The chance before a round is that after it.

    Each round's points are dealt out anew among the players, so all count as equally good.
    """
    before = Standings(*results[:-2])
    order = np.argsort(chance.random(before.room.shape) + ~before.is_in, axis=1)
    points, chinchons = (np.take_along_axis(each, order, axis=1) for each in results[-2:])
    after = standings.chances_after(before, points, settled)
    after = np.where(chinchons.any(axis=1, keepdims=True), chinchons, after)

    def slope_of(strengths: Array) -> Array:
        chances = standings.shares(strengths.reshape(after.shape), before.is_in)
        return np.asarray((chances - after).reshape(-1, 1) / len(after))

    learner.step(standings.describe(before).reshape(-1, standings.NUMBERS), slope_of, rate)
