import os
import re

import pytest

from tests.mail_server import MailServer
from tests.servers import Site, get
from tests.services import free_port, wait_until

pytestmark = pytest.mark.real_parts


def examined(site, *options):
    run = site.call("chinchon", "doctor", *options, check=False)
    assert "Traceback" not in run.stderr
    to_fix = dict(re.findall(r"FIX +(\w+) +(.*)", run.stdout))
    # The background work and the load are noted in the database.
    lines = 7 if "Database" in to_fix else 9
    assert (run.returncode, len(run.stdout.splitlines())) == (bool(to_fix), lines), run.stderr
    # How much room this machine has is not the test's to say.
    to_fix.pop("Disk", None)
    return to_fix


def test_a_sound_site_passes_and_each_fault_comes_with_its_remedy(tmp_path):
    with MailServer(tmp_path) as server, Site(tmp_path, **server.settings) as site:
        # Of SQLite, which takes a tenth of the time.
        site.start_from_migrated_sqlite()
        site.call("chinchon", "backup", "copy")
        site.on_postgresql_and_redis()
        site.env["SITE_URL"] = site.serve().url
        wait_until(lambda: get(f"{site.url}/healthz").json()["ok"], "every part")
        assert examined(site, "--mail-to", "host@example.com") == {}
        assert len(server.to("host@example.com")) == 1

        mistakes = {"CHINCHON_SIGN_UP": "closed", "EMAIL_FROM": "club", "SITE_URL": f"{site.url}/x"}
        site.env, sound = site.env | mistakes, site.env
        found = examined(site)
        assert found["Settings"].endswith("Did you mean CHINCHON_SIGNUP?")
        assert "EMAIL_FROM must" in found["Mail"]
        assert "Take /x off" in found["Address"]
        site.env = sound

        site.kill_all()
        site.redis.kill()
        os.utime(tmp_path / "data/last-backup", (0, 0))
        site.env["EMAIL_URL"] = f"smtp://127.0.0.1:{free_port()}"
        site.env["DATABASE_URL"] += "_mistyped"
        remedies = {"Database": "DATABASE_URL", "Redis": "REDIS_URL", "Mail": "EMAIL_URL"}
        remedies |= {"Address": "nginx", "Backup": "chinchon-backup.timer"}
        found = examined(site)
        assert [subject for subject in remedies if remedies[subject] not in found[subject]] == []
