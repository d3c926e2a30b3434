from typing import Any

from django.db import migrations
from django.db.models import F


def fill(apps: Any, schema_editor: Any) -> None:
    """Stored scores and places stay as they are."""
    results = apps.get_model("competitions", "Result").objects.using(schema_editor.connection.alias)
    results.filter(outcome="unopposed").update(outcome="bye")
    gave_up = results.filter(outcome="gave_up")
    gave_up.filter(
        meeting__table__seats__number=F("seat"), meeting__table__seats__exit="forfeited"
    ).update(outcome="timed_out")
    gave_up.update(outcome="resigned")
    running = results.filter(meeting__tournament__state="running")
    running.filter(meeting__table__game__rounds=None).update(points=None)


class Migration(migrations.Migration):
    dependencies = [("competitions", "0009_real_cards")]

    operations = [migrations.RunPython(fill)]
