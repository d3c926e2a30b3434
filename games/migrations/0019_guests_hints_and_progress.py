import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_rebuild_in_pieces"),
    ]

    operations = [
        migrations.AddField(
            model_name="statistics",
            name="progress",
            field=models.JSONField(
                db_default={}, default=dict, help_text="The level, personal bests and milestones."
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="members_only",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="Hint",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "seq",
                    models.PositiveIntegerField(
                        help_text="The length of the log before that decision."
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hints",
                        to="games.game",
                    ),
                ),
            ],
        ),
    ]
