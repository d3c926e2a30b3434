"""Makes the Moderators group after each migration."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class LobbyConfig(AppConfig):
    name = "lobby"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from lobby.moderation.moderators import make_group

        post_migrate.connect(make_group, sender=self)
