"""Connects the signals that show a new name at its tables, and bring a visitor's rules along."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games.guests.naming import show_new_name
        from games.tables.my_rules import bring_along

        # For any sender, since a proxy model of User is a sender of its own.
        post_save.connect(show_new_name)
        user_logged_in.connect(bring_along)
