from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_load_and_stranded_players")]

    operations = [
        migrations.RenameField("user", "last_rules", "rules"),
        migrations.AlterField(
            "user",
            "rules",
            models.JSONField(blank=True, default=dict, help_text="Empty until they are chosen."),
        ),
    ]
