from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Value
from django.db.models.functions import Replace


def mend_the_log(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("lobby", "ModeratorAction").objects.using(editor.connection.alias)
    timed = entries.filter(action__in=["Mute", "Ban"])
    timed.update(target=Replace("target", Value("(hours: 0)"), Value("(length: For good)")))
    # An account that was deleted must leave no nickname behind.
    for entry in entries.filter(player__is_active=False).select_related("player"):
        name, _, details = entry.target.partition(" ")
        anonymous = entry.player.username
        entry.target = f"{anonymous} {details}" if entry.action in ("Mute", "Ban") else anonymous
        if entry.action != "Hide the line":
            entry.reason = entry.reason.replace(name, anonymous)
        entry.save()


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_lapsed_invitations")]

    operations = [migrations.RunPython(mend_the_log, migrations.RunPython.noop)]
