from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0008_tables_without_a_host")]

    operations = [
        migrations.RenameModel("Guest", "Admission"),
        migrations.RenameModel("Pairing", "HeadToHead"),
    ]
