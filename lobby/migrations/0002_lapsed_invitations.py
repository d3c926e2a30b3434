from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="invitation",
            name="status",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("accepted", "Accepted"),
                    ("declined", "Declined"),
                    ("withdrawn", "Withdrawn"),
                    ("lapsed", "Its sender or recipient was banned or deleted"),
                ],
                default="open",
                max_length=10,
            ),
        ),
    ]
