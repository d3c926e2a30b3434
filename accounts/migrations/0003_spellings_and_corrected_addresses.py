from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Q

from accounts import nicknames


def store_both_spellings(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    for user in users.filter(Q(nickname_key__contains="dj") | Q(nickname_key__contains="đ")):
        users.filter(pk=user.pk).update(search_key=" ".join(nicknames.spellings(user.username)))


def follow_admins_corrections(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Where an admin corrected an account's address, its link still went to the wrong one."""
    addresses = apps.get_model("account", "EmailAddress").objects.using(editor.connection.alias)
    unconfirmed = addresses.filter(primary=True, verified=False).exclude(user__email="")
    for wrong in unconfirmed.exclude(email__iexact=F("user__email")):
        # A new row, so that the link that went to the wrong address stops working.
        wrong.delete()
        right = {"user": wrong.user, "email": wrong.user.email.lower()}
        addresses.update_or_create(**right, defaults={"primary": True})


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0002_ended_requests_and_sanction_kinds"),
    ]

    operations = [
        migrations.RunPython(store_both_spellings, migrations.RunPython.noop),
        migrations.RunPython(follow_admins_corrections, migrations.RunPython.noop),
    ]
