"""Makes the Moderators group after each migration."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from lobby.moderation.moderators import make_group

        post_migrate.connect(make_group, sender=self)
