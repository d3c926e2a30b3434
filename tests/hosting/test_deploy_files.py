"""No Docker or systemd runs here, so what their files name is run without them."""

import configparser
import os
import subprocess

import pytest
import yaml

from tests.servers import PROGRAMS, ROOT, Site

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
BACKUPS = "/var/lib/chinchon-backups"


def test_no_number_of_failures_stops_a_unit_for_good():
    units = list(ROOT.glob("deploy/systemd/*.service"))
    assert len(units) == 5
    for path in units:
        (unit := configparser.ConfigParser(interpolation=None)).read(path)
        # systemd gives up after five starts in ten seconds, unless the interval is 0.
        is_unlimited = unit["Unit"].get("StartLimitIntervalSec") == "0"
        assert unit["Service"]["Restart"], path
        assert is_unlimited or unit["Service"]["RestartSec"].endswith("min"), path


def test_git_ignores_the_file_of_passwords():
    subprocess.run(["git", "check-ignore", "--quiet", "deploy/.env"], cwd=ROOT, check=True)


def test_dockers_backups_have_the_sites_database_and_key_and_a_volume_of_their_own():
    backup, web = SERVICES["backup"], SERVICES["web1"]
    assert backup["environment"] == web["environment"]
    assert backup["volumes"] == [*web["volumes"], f"backups:{BACKUPS}"]
    assert f"-o chinchon {BACKUPS}" in (ROOT / "deploy/Dockerfile").read_text()


@pytest.mark.real_parts
def test_dockers_service_makes_one_backup_a_day_however_often_it_restarts(tmp_path):
    (folder := tmp_path / "backups").mkdir()
    *shell, script = SERVICES["backup"]["command"]
    # One pass of its loop.
    once = script.replace(BACKUPS, str(folder)).replace("sleep 60", "break")
    with Site(tmp_path) as site:
        site.start_from_migrated_sqlite()
        env = site.env | {"PATH": f"{PROGRAMS}:{os.environ['PATH']}"}

        def backups_after_a_start():
            subprocess.run([*shell, once], env=env, check=True, timeout=120)
            return list(folder.iterdir())

        (first,) = backups_after_a_start()
        assert backups_after_a_start() == [first]
        # Its name is aged too, or a backup made within the same second would want that name.
        os.utime(first.rename(folder / "chinchon-19700101-000000.backup"), (0, 0))
        assert len(backups_after_a_start()) == 2
