"""Loads the Celery application when Django starts."""

from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "chinchon_site"

    def ready(self) -> None:
        # Tasks sent from any command or thread must go through our Celery application.
        import_module("chinchon_site.celery")
