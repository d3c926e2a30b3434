import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="chatline",
            name="key",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Chosen by the sender, so that a line that is sent again is said once.",
                max_length=32,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="first_table",
            field=models.ForeignKey(
                blank=True,
                help_text="Of a series of rematches, which share their chat.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.table",
            ),
        ),
    ]
