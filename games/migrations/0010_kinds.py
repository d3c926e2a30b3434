import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_renames"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="admission",
            name="one_entry_a_guest",
        ),
        migrations.RemoveConstraint(
            model_name="headtohead",
            name="one_pairing",
        ),
        migrations.RemoveIndex(
            model_name="table",
            name="unread_result",
        ),
        migrations.AddField(
            model_name="table",
            name="kind",
            field=models.CharField(
                choices=[
                    ("lobby", "Public, or rated"),
                    ("casual", "Private and unrated"),
                    ("practice", "One person against computers"),
                    ("challenge", "An attempt at a challenge"),
                    ("past_deals", "Practice on a challenge's revealed deals"),
                    ("tournament", "Of a Swiss or a knockout"),
                    ("duplicate", "Of a duplicate tournament"),
                ],
                default="lobby",
                editable=False,
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="admission",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="admissions",
                to="games.table",
            ),
        ),
        migrations.AlterField(
            model_name="headtohead",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="head_to_heads",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="sweepmark",
            name="last_return",
            field=models.DateTimeField(help_text="When a web process last recovered."),
        ),
        migrations.AlterField(
            model_name="sweepmark",
            name="lateness",
            field=models.FloatField(
                default=0, help_text="How many seconds late its latest timeout was."
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="result_awaited",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="True until its competition has recorded the result.",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("result_awaited", True), ("status__in", ["over", "cancelled"])),
                fields=["id"],
                name="unread_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="admission",
            constraint=models.UniqueConstraint(
                fields=("table", "user"), name="one_admission_a_user"
            ),
        ),
        migrations.AddConstraint(
            model_name="headtohead",
            constraint=models.UniqueConstraint(
                fields=("user", "opponent"), name="one_head_to_head"
            ),
        ),
    ]
