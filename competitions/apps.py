"""Has competitions follow a guest to their account, and links tables to their competitions."""

from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class CompetitionsConfig(AppConfig):
    name = "competitions"
    verbose_name = _("Clubs and tournaments")

    def ready(self) -> None:
        from accounts.guests import logging_in
        from accounts.models import User
        from competitions.challenges import players
        from competitions.clubs.members import follow_guest
        from competitions.tournaments import entering
        from games.models import kinds

        logging_in.connect(follow_guest)
        logging_in.connect(players.follow_guest)
        logging_in.connect(entering.follow_guest)
        post_save.connect(players.list_after_registering, User)
        for kind in kinds.OPENED_BY_PLAYERS:
            kinds.GROUP_PARTS[kind] = "club_of_table"
        for kind in kinds.kinds_that("is_assigned"):
            kinds.GROUP_PARTS[kind] = kinds.WAYS_BACK[kind] = "tournament_of_table"
