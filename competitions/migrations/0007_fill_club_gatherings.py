from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    links = rows("competitions.ClubGathering")
    series = rows("competitions.ClubSeries").values_list("first_table__gathering", "club")
    links.bulk_create(links.model(gathering_id=each, club_id=club) for each, club in series)
    for club in rows("competitions.Club").filter(gathering_links=None):
        links.create(club=club, gathering=rows("games.Gathering").create())
    # A removal from the club was copied onto its tables, and outlasted being let in again.
    removals = rows("games.Admission").filter(removed=True)
    removals.filter(gathering__of_club__club__memberships__user=F("user")).delete()
    claiming = rows("competitions.Membership").exclude(place_of=None)
    for asked in claiming.select_related("place_of"):
        rows("games.Claim").update_or_create(
            claimant_id=asked.user_id,
            defaults={
                "guest_id": asked.place_of.user_id,
                "gathering_id": links.filter(club=asked.club_id).earliest("pk").pk,
                "ends_at": timezone.now() + timedelta(days=7),
                "refused": False,
            },
        )
    claiming.delete()


class Migration(migrations.Migration):
    dependencies = [("competitions", "0006_club_gatherings")]

    operations = [migrations.RunPython(fill)]
