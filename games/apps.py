from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in

        from games.guest_games import after_login

        user_logged_in.connect(after_login)
