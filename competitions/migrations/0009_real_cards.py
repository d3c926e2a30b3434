import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0008_remove_club_series"),
        ("pads", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="has_real_cards",
            field=models.BooleanField(
                db_default=False, default=False, help_text="The organiser entered them from a list."
            ),
        ),
        migrations.AddField(
            model_name="meeting",
            name="pad",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="meeting",
                to="pads.pad",
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="changed",
            field=models.JSONField(
                blank=True, help_text="The names of what was changed.", null=True
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="advance",
            field=models.PositiveSmallIntegerField(
                db_default=1, default=1, help_text="How many go on from a knockout's table."
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="cards",
            field=models.CharField(
                choices=[("site", "On the site"), ("real", "Real cards"), ("mixed", "Mixed")],
                db_default="site",
                default="site",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="sequence",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                help_text="Rises with each change that a calendar must follow.",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="advance",
            field=models.PositiveSmallIntegerField(
                db_default=1, default=1, help_text="How many go on from a knockout's table."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="cards",
            field=models.CharField(
                choices=[("site", "On the site"), ("real", "Real cards"), ("mixed", "Mixed")],
                db_default="site",
                default="site",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="sequence",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                help_text="Rises with each change that a calendar must follow.",
            ),
        ),
        migrations.AlterField(
            model_name="membership",
            name="state",
            field=models.CharField(
                choices=[
                    ("member", "Member"),
                    ("asked", "Waits for an admin"),
                    ("refused", "Removed or declined; only an admin lets them in"),
                    ("listed", "Only a name, from a tournament or a score pad"),
                ],
                default="member",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("played", "played"),
                    ("resigned", "resigned"),
                    ("timed_out", "out of time"),
                    ("absent", "did not come"),
                    ("removed", "removed"),
                    ("bye", "no opponent"),
                    ("stopped", "game stopped"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="points",
            field=models.SmallIntegerField(
                blank=True, help_text="Their total, if a round was finished.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="seats",
            field=models.PositiveSmallIntegerField(
                choices=[(2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8)],
                default=2,
                verbose_name="seats",
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="system",
            field=models.CharField(
                choices=[
                    ("swiss", "Swiss"),
                    ("knockout", "Knockout"),
                    ("duplicate", "Duplicate"),
                    ("round_robin", "Round robin"),
                ],
                default="swiss",
                max_length=12,
                verbose_name="system",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="is_paused",
            field=models.BooleanField(
                default=False, help_text="What comes next waits for the organiser."
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="seats",
            field=models.PositiveSmallIntegerField(
                choices=[(2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8)],
                default=2,
                verbose_name="seats",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="system",
            field=models.CharField(
                choices=[
                    ("swiss", "Swiss"),
                    ("knockout", "Knockout"),
                    ("duplicate", "Duplicate"),
                    ("round_robin", "Round robin"),
                ],
                default="swiss",
                max_length=12,
                verbose_name="system",
            ),
        ),
        migrations.CreateModel(
            name="CountedPad",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("counted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="counted_pads",
                        to="competitions.club",
                    ),
                ),
                (
                    "counted_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pad",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="counted",
                        to="pads.pad",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PadLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played", "played"),
                            ("resigned", "resigned"),
                            ("timed_out", "out of time"),
                            ("absent", "did not come"),
                            ("removed", "removed"),
                            ("bye", "no opponent"),
                            ("stopped", "game stopped"),
                        ],
                        max_length=10,
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("total", models.SmallIntegerField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="competitions.countedpad",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pad_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["place", "seat"],
            },
        ),
    ]
