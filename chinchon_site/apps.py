"""Loads the Celery application, and has a guest's things follow them when they log in."""

from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "chinchon_site"

    def ready(self) -> None:
        # Tasks sent from any command or thread must go through our Celery application.
        import_module("chinchon_site.celery")
        from allauth.account.signals import user_logged_in

        from chinchon_site.people.person import after_login

        user_logged_in.connect(after_login)
