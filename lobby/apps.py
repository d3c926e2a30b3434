"""Makes the Moderators group after each migration, and has reports follow a guest."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class LobbyConfig(AppConfig):
    name = "lobby"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from accounts.guests import logging_in
        from lobby.moderation.moderators import make_group
        from lobby.moderation.reports import follow_guest

        post_migrate.connect(make_group, sender=self)
        logging_in.connect(follow_guest)
