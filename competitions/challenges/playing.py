"""Beginning a challenge's game, or going back to it."""

from django.conf import settings
from django.db import transaction

from accounts import relations
from accounts.models import AnyUser, User
from accounts.refusals import Refusal
from competitions.challenges import refusals, results
from competitions.models import Challenge
from games.bots.levels import Level
from games.engine.lengths import Length
from games.engine.storing import write_rules
from games.models import Table
from games.models.kinds import Kind
from games.models.tables import NO_CLOCK
from games.tables import deal_sets, seating

LENGTH = Length.of_match(5)


@transaction.atomic
def play(challenge: Challenge, user: User) -> Table:
    """Gives the player's one attempt, however often it is asked for."""
    deal_sets.lock_players([user])
    if entry := challenge.entries.filter(user=user).select_related("table").first():
        return entry.table
    if obstacle := obstacle_to_playing(challenge, user):
        raise obstacle
    table = _begin(challenge, user)
    results.tell_of(challenge.entries.create(user=user, table=table))
    return table


def obstacle_to_playing(challenge: Challenge, user: AnyUser) -> Refusal | None:
    if not challenge.is_open:
        return refusals.ChallengeClosed() if challenge.day is None else refusals.NotYetForPractice()
    if challenge.creator_id and relations.is_blocked(user, [challenge.creator_id]):
        return refusals.NotYourChallenge()
    return None


@transaction.atomic
def practise(challenge: Challenge, user: User) -> Table:
    """A game on revealed deals, off the board: the one that goes on, or a new one."""
    if not challenge.deal_set.is_revealed:
        raise refusals.NotYetForPractice
    deal_sets.lock_players([user])
    practice = seating.unfinished_tables(user).filter(kind=Kind.PAST_DEALS)
    if table := practice.filter(deal_set=challenge.deal_set).first():
        return table
    if practice.count() >= settings.CHINCHON_CHALLENGES_A_DAY:
        raise refusals.TooMuchPractice
    return _begin(challenge, user)


def _begin(challenge: Challenge, user: User) -> Table:
    return deal_sets.begin_game(
        challenge.deal_set,
        [user, Level.EXPERT],
        aside=True,
        seconds=NO_CLOCK,
        rules=write_rules(challenge.rules),
        **LENGTH._asdict(),
    )
