"""Connects the signal that moves a guest's games to the account that they log in to."""

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in

        from games.tables.guest_games import after_login

        user_logged_in.connect(after_login)
