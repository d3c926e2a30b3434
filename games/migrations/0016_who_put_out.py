from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    seats.filter(left_behind=True).update(put_out_by="players")


class Migration(migrations.Migration):
    dependencies = [("games", "0015_outcomes")]

    operations = [migrations.RunPython(fill)]
