from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_own_rules"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="computer_pace",
            field=models.CharField(db_default="normal", default="normal", max_length=6),
        ),
        migrations.AddField(
            model_name="user",
            name="is_told_of_open_tables",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Has asked for this kind of notice."
            ),
        ),
        migrations.AlterField(
            model_name="outgoingnotice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invitation", "Somebody invites me"),
                    ("club_table", "A table opens in my club"),
                    ("sat_down", "Somebody sits down at my table"),
                    ("resuming", "A paused game wants me"),
                    ("tournament", "A tournament of mine starts, calls me or has news"),
                    ("open_table", "Somebody opens a table with my rules"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("is_told_of_open_tables", True)),
                fields=["id"],
                name="told_of_tables",
            ),
        ),
    ]
