from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, migrations, models
from django.utils import timezone

import accounts.models.queues

SITE_HELP = "The SITE_URL that stored it; null if unknown."


def fill(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    # Any other database is a backup that is being restored, perhaps at another address.
    if alias == DEFAULT_DB_ALIAS:
        for name in ("OutgoingMail", "PushSubscription"):
            apps.get_model("accounts", name).objects.update(site_url=settings.SITE_URL)
    addresses = apps.get_model("account", "EmailAddress").objects.using(alias)
    apps.get_model("accounts", "User").objects.using(alias).filter(
        last_login=None, is_staff=False, pk__in=addresses.filter(verified=False).values("user")
    ).exclude(pk__in=addresses.filter(verified=True).values("user")).update(
        confirm_by=timezone.now() + timedelta(days=7)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0006_tournament_notices"),
    ]

    operations = [
        migrations.AddField("outgoingmail", "site_url", models.TextField(null=True)),
        migrations.AddField("pushsubscription", "site_url", models.TextField(null=True)),
        migrations.AlterField(
            "outgoingmail",
            "site_url",
            models.TextField(
                default=accounts.models.queues.this_site, help_text=SITE_HELP, null=True
            ),
        ),
        migrations.AlterField(
            "pushsubscription",
            "site_url",
            models.TextField(
                default=accounts.models.queues.this_site, help_text=SITE_HELP, null=True
            ),
        ),
        migrations.AddField(
            "user",
            "confirm_by",
            models.DateTimeField(
                blank=True,
                help_text="A new account expires then, unless it is confirmed.",
                null=True,
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
