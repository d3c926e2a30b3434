from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0016_who_put_out")]

    operations = [migrations.RemoveField("seat", "left_behind")]
