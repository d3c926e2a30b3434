"""The Moderators group: it may look and take the moderation actions, but edit nothing."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

GROUP = "Moderators"
RIGHTS = {
    "accounts": ("moderate", "view_sanction", "view_user"),
    "competitions": ("view_club", "view_tournament"),
    "games": ("view_chatline", "view_table"),
    "lobby": ("view_moderatoraction", "view_report"),
}


def make_group(using: str, **kwargs: Any) -> None:
    rights: list[Permission] = []
    for label, names in RIGHTS.items():
        # Django makes an app's permissions on this same signal, perhaps later than we need them.
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
        rights += Permission.objects.using(using).filter(
            content_type__app_label=label, codename__in=names
        )
    Group.objects.using(using).get_or_create(name=GROUP)[0].permissions.set(rights)
