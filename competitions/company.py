"""Who knows a guest by name from a club, a tournament or a challenge among friends."""

from django.db.models import Q

from accounts.models import User
from competitions.challenges.players import among_friends_of, players_of
from competitions.models import Entrant, Membership
from games.gatherings.circles import people_of
from games.models import Gathering


def met_in_competitions(guest: User) -> Q:
    clubs = Q(club__in=guest.memberships.values("club"))
    clubs |= Q(club__in=guest.seats.values("table__gathering__of_club__club"))
    clubs |= Q(club__in=guest.admissions.values("gathering__of_club__club"))
    members = Membership.objects.filter(clubs)
    entrants = Entrant.objects.filter(tournament__in=guest.tournament_entries.values("tournament"))
    return (
        Q(pk__in=members.values("user"))
        | people_of(Gathering.objects.filter(of_club__club__in=members.values("club")))
        | Q(pk__in=entrants.values("user"))
        | players_of(among_friends_of(guest).order_by())
    )
