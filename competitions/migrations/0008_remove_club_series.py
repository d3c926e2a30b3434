from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("competitions", "0007_fill_club_gatherings")]

    operations = [
        migrations.DeleteModel("ClubSeries"),
        migrations.RemoveField("membership", "place_of"),
    ]
