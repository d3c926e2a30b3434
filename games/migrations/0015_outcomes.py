import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_gatherings_replace_series"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="put_out_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("players", "was away"),
                    ("organiser", "removed by the organiser"),
                    ("moderators", "removed by the moderators"),
                ],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="is_overruled",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Its competition counts another result."
            ),
        ),
        migrations.AlterField(
            model_name="claim",
            name="gathering",
            field=models.ForeignKey(
                help_text="None for a name on an organiser's list.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claims",
                to="games.gathering",
            ),
        ),
    ]
