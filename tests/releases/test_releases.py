"""What each release stored still opens. The folders here are never changed."""

import asyncio
import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.servers import Site
from tests.services import until
from tests.web_client import WebClient

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))
RENAMED = {
    "accounts.BannedAddress": "accounts.KeptSanction",
    "competitions.ClubReport": "lobby.Report",
    "competitions.ClubSeries": "competitions.ClubGathering",
    "competitions.TournamentReport": "lobby.Report",
    "games.Guest": "games.Admission",
    "games.Pairing": "games.HeadToHead",
    "games.SeatClaim": "games.Claim",
}

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def holds(found, kept):
    """A later release may have added fields."""
    if isinstance(kept, dict):
        return all(name in found and holds(found[name], value) for name, value in kept.items())
    if isinstance(kept, list):
        return len(found) == len(kept) and all(map(holds, found, kept))
    return found == kept


def test_its_record_is_verified(release, capsys):
    call_command("verify", release / "record.json")
    assert "The record holds" in capsys.readouterr().out


@pytest.mark.real_parts
def test_its_backup_is_restored_whole_into_postgresql(release, tmp_path):
    rows = json.loads((release / "facts.json").read_text())["rows"]
    with Site(tmp_path) as site:
        site.on_postgresql_and_redis(is_empty=release == RELEASES[-1])
        site.call("chinchon", "restore", release / "site.sqlite3")
        found = site.backstage("row_counts")
        subscribed_at = site.backstage("sites_of_subscriptions")
        reports = site.backstage("tests.releases.in_progress:reports")
    # These two grow with every new model.
    del rows["auth.Permission"], rows["contenttypes.ContentType"]
    # The upgrade to 0.3.0 asks for the games to be counted again.
    kept = Counter({"games.RebuildRequest": int(release.name in ("0.1.0", "0.2.0"))})
    for name, count in rows.items():
        kept[RENAMED.get(name, name)] += count
    assert {name: found[name] for name in kept} == kept
    if "competitions.ClubReport" in rows:
        # It named no address, so it may be another site's, whose players must not be rung.
        assert subscribed_at == [None]
        assert reports == [["Ivo", ""], ["Los Primos"] * 2, ["La Copa"] * 2]


@pytest.mark.real_parts
async def test_its_database_is_served_and_its_game_goes_on(release, tmp_path):
    facts = json.loads((release / "facts.json").read_text())
    with Site(tmp_path) as site:
        (tmp_path / "data").mkdir(exist_ok=True)
        shutil.copy(release / "site.sqlite3", tmp_path / "data/chinchon.sqlite3")
        site.serve()
        with WebClient(site.url) as ivo, WebClient(site.url) as ana:
            player = ivo.log_in("Ivo").player_at(facts["running"])
            assert holds(await player.look(), facts["seen"])
            assert holds(ivo.get("/accounts/data.json").json(), facts["data"])
            table = f"/tables/{facts['finished']}"
            record = json.loads((release / "record.json").read_text())
            assert holds(ivo.get(f"{table}/record.json").json(), record)
            assert "finding" in ana.log_in("Ana").get(f"{table}/review/").text
            if "token" in facts:
                bearer = {"Authorization": f"Bearer {facts['token']}"}
                assert ana.get("/bots/me.json", headers=bearer).json()["name"] == "Botko"
        playing = asyncio.create_task(player.play_to_the_end())
        await until(lambda: player.view and player.view["turn"] == 0, "Ivo's discard")
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
