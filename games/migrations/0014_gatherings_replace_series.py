from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0013_fill_gatherings")]

    operations = [
        migrations.DeleteModel("SeatClaim"),
        migrations.RemoveConstraint("table", "one_rematch"),
        migrations.RemoveField("table", "rematch_of"),
        migrations.RemoveField("table", "first_table"),
        migrations.AlterField(
            "table",
            "gathering",
            models.ForeignKey("games.gathering", models.CASCADE, related_name="tables"),
        ),
        migrations.AddConstraint(
            "table",
            models.UniqueConstraint(
                fields=["gathering"], condition=models.Q(status="waiting"), name="one_waiting_table"
            ),
        ),
        migrations.RemoveConstraint("admission", "one_admission_a_user"),
        migrations.RemoveField("admission", "table"),
        migrations.AlterField(
            "admission",
            "gathering",
            models.ForeignKey(
                "games.gathering", models.CASCADE, related_name="admissions", db_index=False
            ),
        ),
        migrations.AlterField(
            "admission",
            "user",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.CASCADE,
                null=True,
                blank=True,
                related_name="admissions",
            ),
        ),
        migrations.AddConstraint(
            "admission",
            models.UniqueConstraint(fields=["gathering", "user"], name="one_admission_a_user"),
        ),
    ]
