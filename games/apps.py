"""Connects the signal that shows a player's new name at their tables."""

from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games.guests.naming import show_new_name

        # For any sender, since a proxy model of User is a sender of its own.
        post_save.connect(show_new_name)
