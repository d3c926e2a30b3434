from typing import Any

from django.db import migrations


def move_reports(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    report = apps.get_model("lobby", "Report")
    types = apps.get_model("contenttypes", "ContentType").objects.using(alias)
    for subject, model, words in (
        ("club", "ClubReport", "name"),
        ("tournament", "TournamentReport", "text"),
    ):
        for old in apps.get_model("competitions", model).objects.using(alias).order_by("pk"):
            report.objects.using(alias).create(
                subject_type=types.get_or_create(app_label="competitions", model=subject)[0],
                subject_id=getattr(old, f"{subject}_id"),
                reporter_id=old.reporter_id,
                reason="profile",
                note=getattr(old, words),
                made_at=old.made_at,
                is_open=old.is_open,
            )


def await_results(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects.using(schema_editor.connection.alias)
    tables.filter(meeting__is_done=False).update(result_awaited=True)


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0003_tournaments"),
        ("lobby", "0005_one_report_model"),
    ]

    operations = [migrations.RunPython(move_reports), migrations.RunPython(await_results)]
