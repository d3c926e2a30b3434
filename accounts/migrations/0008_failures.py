import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_unconfirmed_accounts_and_sites"),
    ]

    operations = [
        migrations.RenameModel(
            old_name="BannedAddress",
            new_name="KeptSanction",
        ),
        migrations.CreateModel(
            name="Failure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, null=True
                    ),
                ),
                ("work", models.CharField(help_text="The function that raised.", max_length=200)),
                (
                    "row",
                    models.BigIntegerField(
                        help_text="The id that it was given, or 0 for a whole step."
                    ),
                ),
                (
                    "error",
                    models.CharField(
                        help_text="Only its class: its text may hold secrets.", max_length=100
                    ),
                ),
                ("failed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("work", "row"), name="one_failure_a_row")
                ],
            },
        ),
    ]
