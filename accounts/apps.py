"""Connects the signals that close sockets when their user is logged out."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players and sanctions")

    def ready(self) -> None:
        from accounts.login import sign_outs

        user_logged_out.connect(sign_outs.after_logout)
        # For any sender, since a proxy model of User is a sender of its own.
        post_save.connect(sign_outs.after_save)
