"""Each release's public names, kept in a file beside this one, still take the same arguments."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from old_names.table import MOVED
from scripts.keep_names import arguments_of, look_up
from tests.servers import ROOT, clean_environment

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*.json"))


def still_takes(old, new):
    """Arguments may be added only if they can be left out, and after those given by position."""
    if new == ["VAR_POSITIONAL args", "VAR_KEYWORD kwargs"]:
        return True
    kept = [each for each in new if each in old or each.rstrip("=") in old]
    added = [each for each in new if each not in kept]
    by_position = sum(each.startswith("POSITIONAL") for each in old)
    return (
        [each.rstrip("=") for each in kept] == [each.rstrip("=") for each in old]
        and new[:by_position] == kept[:by_position]
        and all(each.endswith("=") or each.startswith("VAR_") for each in added)
    )


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
def test_every_name_is_there_with_its_arguments(release):
    broken = {}
    for path, old in json.loads(release.read_text()).items():
        try:
            new = arguments_of(look_up(path))
        except (AttributeError, ImportError) as error:
            broken[path] = error
        else:
            if old is not None and not still_takes(old, new):
                broken[path] = (old, new)
    assert broken == {}


@pytest.mark.parametrize("new", ["a", "b a", "a b", "a b= c", "a c= b=", "a c="])
def test_a_changed_signature_is_noticed(new):
    def listed(names):
        return [f"POSITIONAL_OR_KEYWORD {each}" for each in names.split()]

    assert still_takes(listed("a b="), listed("a= b= c="))
    assert not still_takes(listed("a b="), listed(new))


def test_a_program_gets_the_same_objects_by_the_old_names(tmp_path):
    program = """
from games.engine.views import game_view
import sys; assert "django" not in sys.modules
import django; django.setup()
import games.log, games.play.log, lobby.moderation.actions
from accounts.live import hub
from accounts.live.hub import announce
from games.attendance import changing
from games.tables import lock
from lobby import moderation
assert games.log is games.play.log and hub.announce is announce and changing is lock.changing
assert moderation.ban is lobby.moderation.actions.ban and not hasattr(moderation, "nothing")
"""
    settings = {"DJANGO_SETTINGS_MODULE": "chinchon_site.settings", "CHINCHON_DATA_DIR": tmp_path}
    command = [sys.executable, "-c", program]
    subprocess.run(command, env=clean_environment(**settings), cwd=tmp_path, check=True)


def test_no_old_module_is_left_as_a_file_or_named_in_the_settings():
    modules = [name for name in MOVED if ":" not in name]
    assert [each for each in modules if (ROOT / f"{each.replace('.', '/')}.py").exists()] == []
    named = re.findall(r'"([\w.]+)\.\w+"', (ROOT / "chinchon_site/settings.py").read_text())
    assert set(named).isdisjoint(modules)
