"""Connects the signal that moves a guest's clubs to the account that they log in to."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CompetitionsConfig(AppConfig):
    name = "competitions"
    verbose_name = _("Clubs")

    def ready(self) -> None:
        from accounts.guests import logging_in
        from competitions.clubs.members import follow_guest

        logging_in.connect(follow_guest)
