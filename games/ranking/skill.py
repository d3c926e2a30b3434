"""The rating's mathematics. `scripts/tune_rating.py` finds its values."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull


class Skill(NamedTuple):
    mu: float = 1500
    sigma: float = 150


class Tuning(NamedTuple):
    beta: float
    """How much of a result is luck."""
    tau: float
    """How fast a player's skill may drift."""


TUNINGS = {"long": Tuning(beta=900, tau=6), "short": Tuning(beta=4000, tau=12)}


def after_game(skills: Sequence[Skill], places: Sequence[int], tuning: Tuning) -> list[Skill]:
    model = BradleyTerryFull(beta=tuning.beta, tau=tuning.tau)
    teams = [[model.rating(*skill)] for skill in skills]
    return [Skill(new.mu, new.sigma) for [new] in model.rate(teams, ranks=list(places))]
