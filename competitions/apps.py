"""Tells `games` of the clubs and tournaments that its tables and guests belong to."""

from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class CompetitionsConfig(AppConfig):
    name = "competitions"
    verbose_name = _("Clubs and tournaments")

    def ready(self) -> None:
        from accounts.models import User
        from competitions import company
        from competitions.challenges import players
        from competitions.clubs import club_tables, counted_pads
        from games.guests import naming
        from games.models import kinds
        from games.tables import groups
        from pads import keeping

        keeping.changed.connect(counted_pads.follow)
        naming.COMPANIES.append(company.met_in_competitions)
        post_save.connect(players.list_after_registering, User)
        for kind in kinds.OPENED_BY_PLAYERS:
            kinds.GROUP_PARTS[kind] = "club_of_table"
            groups.FINDERS[kind] = club_tables.group_of_gathering
        for kind in kinds.kinds_that("is_assigned"):
            kinds.GROUP_PARTS[kind] = kinds.WAYS_BACK[kind] = "tournament_of_table"
            groups.FINDERS[kind] = club_tables.group_of_tournament
