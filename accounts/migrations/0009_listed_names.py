from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_failures"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_only_a_name",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A guest whom an organiser listed, and who has no browser here.",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="guest_name",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="As a guest typed it. Several guests may have the same.",
                max_length=40,
                verbose_name="name as a guest",
            ),
        ),
    ]
