from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.live import sign_outs

        user_logged_out.connect(sign_outs.after_logout)
        # For any sender: a proxy of the user model sends in its own name.
        post_save.connect(sign_outs.after_save)
