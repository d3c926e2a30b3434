from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_labels"),
    ]

    operations = [
        migrations.AddField(
            model_name="roundresult",
            name="jokers_to",
            field=models.JSONField(
                blank=True,
                help_text="The seat of each joker dealt, where there are several.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="rounds",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="Of a match, whose limit is 0.",
                verbose_name="rounds",
            ),
        ),
    ]
