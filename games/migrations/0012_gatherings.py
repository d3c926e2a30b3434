from django.conf import settings
from django.db import migrations, models

USER = settings.AUTH_USER_MODEL


def key() -> "tuple[str, models.BigAutoField[int, int]]":
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0011_fill_kinds"), migrations.swappable_dependency(USER)]

    operations = [
        migrations.CreateModel(
            "Gathering",
            [
                key(),
                (
                    "host",
                    models.ForeignKey(
                        USER,
                        models.SET_NULL,
                        null=True,
                        related_name="gatherings",
                        help_text="Hosts each of its tables, unless they are away.",
                    ),
                ),
                (
                    "link_made_at",
                    models.DateTimeField(
                        null=True, blank=True, help_text="When a host last made its link anew."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Claim",
            [
                key(),
                ("claimant", models.OneToOneField(USER, models.CASCADE, related_name="claim")),
                ("guest", models.ForeignKey(USER, models.CASCADE, related_name="claims_met")),
                (
                    "gathering",
                    models.ForeignKey("games.gathering", models.CASCADE, related_name="claims"),
                ),
                ("ends_at", models.DateTimeField()),
                ("refused", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            "table",
            "gathering",
            models.ForeignKey("games.gathering", models.CASCADE, null=True, related_name="tables"),
        ),
        migrations.AddField(
            "table",
            "is_rematch",
            models.BooleanField(
                default=False, db_default=False, help_text="Its gathering has had a table before."
            ),
        ),
        migrations.AddField(
            "admission",
            "gathering",
            models.ForeignKey(
                "games.gathering",
                models.CASCADE,
                null=True,
                related_name="admissions",
                db_index=False,
            ),
        ),
        migrations.AddField(
            "seat",
            "taken_at",
            models.DateTimeField(
                null=True,
                blank=True,
                help_text="Its player reads the gathering's chat from then on.",
            ),
        ),
    ]
