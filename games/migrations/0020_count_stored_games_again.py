from typing import Any

from django.db import migrations


def ask_for_a_rebuild(apps: Any, schema_editor: Any) -> None:
    """So that stored games with computers get their statistics, and all get their milestones."""
    alias = schema_editor.connection.alias
    if apps.get_model("games", "Statistics").objects.using(alias).exists():
        apps.get_model("games", "RebuildRequest").objects.using(alias).create()


class Migration(migrations.Migration):
    dependencies = [("games", "0019_guests_hints_and_progress")]

    operations = [migrations.RunPython(ask_for_a_rebuild, migrations.RunPython.noop)]
