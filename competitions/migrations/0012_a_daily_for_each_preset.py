from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0011_call_with_the_stage"),
        ("games", "0019_guests_hints_and_progress"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="house_rules",
            field=models.JSONField(
                blank=True,
                db_default={},
                default=dict,
                help_text="The options changed in the preset.",
            ),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="day",
            field=models.DateField(blank=True, help_text="Of a daily challenge.", null=True),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.UniqueConstraint(
                fields=("day", "preset"), name="one_challenge_a_day"
            ),
        ),
    ]
