from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0005_remove_own_reports"),
        ("games", "0014_gatherings_replace_series"),
    ]

    operations = [
        migrations.AddField(
            "club",
            "told_at",
            models.DateTimeField(null=True, blank=True, help_text="Of a new table, by a notice."),
        ),
        migrations.CreateModel(
            "ClubGathering",
            [
                (
                    "gathering",
                    models.OneToOneField(
                        "games.gathering",
                        models.CASCADE,
                        primary_key=True,
                        serialize=False,
                        related_name="of_club",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        "competitions.club", models.CASCADE, related_name="gathering_links"
                    ),
                ),
            ],
        ),
    ]
