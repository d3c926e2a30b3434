"""What a table is for, and what each kind allows."""

from dataclasses import dataclass

from django.db import models


class Kind(models.TextChoices):
    LOBBY = "lobby", "Public, or rated"
    CASUAL = "casual", "Private and unrated"
    PRACTICE = "practice", "One person against computers"
    CHALLENGE = "challenge", "An attempt at a challenge"
    PAST_DEALS = "past_deals", "Practice on a challenge's revealed deals"
    TOURNAMENT = "tournament", "Of a Swiss or a knockout"
    DUPLICATE = "duplicate", "Of a duplicate tournament"


@dataclass(frozen=True)
class Policy:
    may_pause: bool = False
    """Its players may also act for somebody who is away."""
    gives_hints: bool = False
    has_rematch: bool = False
    may_be_rated: bool = False
    is_solo: bool = False
    """One person plays against computers."""
    shares_deals: bool = False
    """Its seats add no nonce, and never keep their players from another table."""
    is_contest: bool = False
    """On deals that others can still play. Nobody watches, and its cards stay hidden afterwards."""
    is_assigned: bool = False
    """A competition gives its seats out, and it has no host."""


POLICIES = {
    Kind.LOBBY: Policy(has_rematch=True, may_be_rated=True),
    Kind.CASUAL: Policy(may_pause=True, has_rematch=True),
    Kind.PRACTICE: Policy(may_pause=True, gives_hints=True, has_rematch=True, is_solo=True),
    Kind.CHALLENGE: Policy(is_solo=True, shares_deals=True, is_contest=True),
    Kind.PAST_DEALS: Policy(may_pause=True, gives_hints=True, is_solo=True, shares_deals=True),
    Kind.TOURNAMENT: Policy(may_be_rated=True, is_assigned=True),
    Kind.DUPLICATE: Policy(shares_deals=True, is_contest=True, is_assigned=True),
}
OPENED_BY_PLAYERS = (Kind.LOBBY, Kind.CASUAL, Kind.PRACTICE)
"""Until its game begins, such a table changes its kind with its seats."""

# The names of addresses that take a table's code. The app that has those addresses fills these in.
WAYS_BACK: dict[Kind, str] = {}
"""Where a table leads back to, if not to the lobby."""
GROUP_PARTS: dict[Kind, str] = {}
"""The part of a table's page that shows the group to which it belongs."""


def kinds_that(allows: str) -> list[Kind]:
    """For queries. `allows` is a field of `Policy`."""
    return [kind for kind, policy in POLICIES.items() if getattr(policy, allows)]


def kind_for(*, is_solo: bool, is_public: bool, is_rated: bool) -> Kind:
    return Kind.PRACTICE if is_solo else Kind.LOBBY if is_public or is_rated else Kind.CASUAL
