import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="bannedaddress",
            name="kind",
            field=models.CharField(
                choices=[
                    ("warning", "Warning"),
                    ("mute", "Mute"),
                    ("ban", "Ban"),
                    ("abandon_warning", "Abandon Warning"),
                    ("bar", "Kept from public tables"),
                    ("renamed", "Nickname replaced"),
                    ("rewritten", "Text replaced"),
                ],
                db_default="ban",
                default="ban",
                max_length=15,
            ),
        ),
        migrations.AddField(
            model_name="friendship",
            name="put_aside",
            field=models.BooleanField(
                db_default=False, default=False, help_text="The request no longer pops up."
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="lost_nickname",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Replaced by a moderator. While it is set, the player may choose another.",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("warning", "Warning"),
                    ("mute", "Mute"),
                    ("ban", "Ban"),
                    ("abandon_warning", "Abandon Warning"),
                    ("bar", "Kept from public tables"),
                    ("renamed", "Nickname replaced"),
                    ("rewritten", "Text replaced"),
                ],
                max_length=15,
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="search_key",
            field=models.CharField(editable=False, max_length=140),
        ),
        migrations.CreateModel(
            name="EndedRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("declined", models.BooleanField()),
                ("ended_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "asked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "asker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests_ended",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
