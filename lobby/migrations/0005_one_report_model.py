import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0011_fill_kinds"),
        ("lobby", "0004_announcements_and_labels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.DeleteModel(
            name="ReportedPlayer",
        ),
        migrations.CreateModel(
            name="QueuedReport",
            fields=[],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "report queue",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("lobby.report",),
        ),
        migrations.AddField(
            model_name="report",
            name="subject_id",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="report",
            name="subject_type",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="contenttypes.contenttype",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="accused",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(fields=["subject_type", "subject_id"], name="report_by_subject"),
        ),
    ]
