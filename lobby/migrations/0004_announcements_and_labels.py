import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0003_mend_the_moderation_log"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300, verbose_name="text")),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("hr", "Hrvatski"), ("en", "English"), ("es", "Español")],
                        help_text="Left empty, it is shown in every language.",
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                ("until", models.DateTimeField(blank=True, null=True, verbose_name="until")),
            ],
            options={
                "verbose_name": "announcement",
                "verbose_name_plural": "announcements",
            },
        ),
        migrations.AlterModelOptions(
            name="moderatoraction",
            options={"verbose_name": "moderator action", "verbose_name_plural": "moderation log"},
        ),
        migrations.AlterModelOptions(
            name="report",
            options={"verbose_name": "report", "verbose_name_plural": "reports"},
        ),
        migrations.AlterModelOptions(
            name="reportedplayer",
            options={"verbose_name": "reported player", "verbose_name_plural": "report queue"},
        ),
        migrations.AlterField(
            model_name="moderatoraction",
            name="action",
            field=models.CharField(max_length=40, verbose_name="action"),
        ),
        migrations.AlterField(
            model_name="moderatoraction",
            name="done_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
        ),
        migrations.AlterField(
            model_name="moderatoraction",
            name="moderator",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="moderator",
            ),
        ),
        migrations.AlterField(
            model_name="moderatoraction",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="moderator_actions",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AlterField(
            model_name="moderatoraction",
            name="reason",
            field=models.TextField(verbose_name="reason"),
        ),
        migrations.AlterField(
            model_name="moderatoraction",
            name="target",
            field=models.CharField(max_length=250, verbose_name="applied to"),
        ),
        migrations.AlterField(
            model_name="report",
            name="accused",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="is_open",
            field=models.BooleanField(default=True, verbose_name="still open"),
        ),
        migrations.AlterField(
            model_name="report",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
        ),
        migrations.AlterField(
            model_name="report",
            name="note",
            field=models.TextField(blank=True, verbose_name="note"),
        ),
        migrations.AlterField(
            model_name="report",
            name="reason",
            field=models.CharField(
                choices=[
                    ("insult", "Insults or harassment"),
                    ("profile", "Offensive nickname or text"),
                    ("cheating", "Cheating"),
                    ("stalling", "Stalling or abandoning games"),
                    ("other", "Something else"),
                ],
                max_length=10,
                verbose_name="reason",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reports_made",
                to=settings.AUTH_USER_MODEL,
                verbose_name="reported by",
            ),
        ),
    ]
