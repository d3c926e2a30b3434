import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_spellings_and_corrected_addresses"),
    ]

    operations = [
        migrations.CreateModel(
            name="OutgoingMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.EmailField(max_length=254)),
                ("subject", models.TextField()),
                (
                    "body",
                    models.TextField(
                        help_text="Emptied when it is done with, as it may hold a link."
                    ),
                ),
                (
                    "confirms_address",
                    models.BooleanField(default=False, help_text="With a link that works."),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("delayed", "An attempt failed, and another follows"),
                            ("sent", "Sent"),
                            ("failed", "Given up"),
                        ],
                        default="new",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, null=True
                    ),
                ),
            ],
        ),
        migrations.AlterModelOptions(
            name="sanction",
            options={"verbose_name": "sanction", "verbose_name_plural": "sanctions"},
        ),
        migrations.AlterModelOptions(
            name="user",
            options={
                "permissions": [
                    ("moderate", "Can warn, mute and ban players, and act on their games")
                ],
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.AlterField(
            model_name="bannedaddress",
            name="kind",
            field=models.CharField(
                choices=[
                    ("warning", "Warning"),
                    ("mute", "Mute"),
                    ("ban", "Ban"),
                    ("abandon_warning", "Warning for abandoned games"),
                    ("bar", "Kept from public tables"),
                    ("renamed", "Nickname replaced"),
                    ("rewritten", "Text replaced"),
                ],
                db_default="ban",
                default="ban",
                max_length=15,
            ),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="given_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("warning", "Warning"),
                    ("mute", "Mute"),
                    ("ban", "Ban"),
                    ("abandon_warning", "Warning for abandoned games"),
                    ("bar", "Kept from public tables"),
                    ("renamed", "Nickname replaced"),
                    ("rewritten", "Text replaced"),
                ],
                max_length=15,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="lifted",
            field=models.BooleanField(default=False, verbose_name="lifted"),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="reason",
            field=models.TextField(
                blank=True, help_text="The player sees this.", verbose_name="reason"
            ),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="seen",
            field=models.BooleanField(default=False, verbose_name="seen"),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="until",
            field=models.DateTimeField(blank=True, null=True, verbose_name="until"),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sanctions",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="about",
            field=models.CharField(blank=True, max_length=200, verbose_name="profile text"),
        ),
        migrations.AlterField(
            model_name="user",
            name="banned_until",
            field=models.DateTimeField(blank=True, null=True, verbose_name="banned until"),
        ),
        migrations.AlterField(
            model_name="user",
            name="muted_until",
            field=models.DateTimeField(blank=True, null=True, verbose_name="muted until"),
        ),
    ]
