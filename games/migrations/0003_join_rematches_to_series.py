from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def name_first_tables(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    tables = apps.get_model("games", "Table").objects.using(editor.connection.alias)
    first_of: dict[int, int] = {}
    for pk, earlier in (
        tables.exclude(rematch_of=None).order_by("pk").values_list("pk", "rematch_of")
    ):
        first_of[pk] = first_of.get(earlier, earlier)
        tables.filter(pk=pk).update(first_table=first_of[pk])


class Migration(migrations.Migration):
    dependencies = [("games", "0002_chat_keys_and_series")]

    operations = [migrations.RunPython(name_first_tables, migrations.RunPython.noop)]
