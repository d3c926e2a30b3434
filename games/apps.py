"""Connects the signal that moves a guest's games to the account that they log in to."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in

        from games.guests.keeping_games import after_login

        user_logged_in.connect(after_login)
