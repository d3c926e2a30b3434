from typing import Any

from django.db import migrations
from django.db.models import Count, F, Q


def fill(apps: Any, schema_editor: Any) -> None:
    """Each step overrides those before it. What none of them fits stays `lobby`."""
    tables = apps.get_model("games", "Table").objects.using(schema_editor.connection.alias)
    is_unrated = Q(game__rated=False) | Q(game=None, rated=False)
    tables.exclude(access="anyone").filter(is_unrated).update(kind="casual")
    counted = tables.annotate(taken=Count("seats"), people=Count("seats__user"))
    solo = counted.filter(people=1, taken=F("seat_count"))
    tables.filter(pk__in=solo.values("pk")).update(kind="practice")
    tables.exclude(deal_set=None).update(kind="challenge")
    tables.filter(deal_set__revealed_at__lte=F("created_at")).update(kind="past_deals")
    tables.filter(host=None).update(kind="tournament")
    tables.filter(host=None).exclude(deal_set=None).update(kind="duplicate")


class Migration(migrations.Migration):
    dependencies = [("games", "0010_kinds")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
