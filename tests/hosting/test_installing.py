"""Installed into a new environment, away from the checkout, it is the whole site."""

import io
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.servers import ROOT, Site
from tests.web_client import WebClient, play_a_game

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())

# Groups are started first, so these long tests do not hold up the end of a run.
pytestmark = [pytest.mark.real_parts, pytest.mark.xdist_group("installing")]


class InstalledSite(Site):
    is_of_this_checkout = False

    def command(self, program, *arguments):
        return [self.folder / "environment/bin" / program, *arguments]


def pip(*arguments):
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr


def wheel_of(source, folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, source)
    return next(folder.glob("*.whl"))


def with_their_own(requirements, extras=()):
    """The installed distributions that these lead to."""
    for wanted in map(Requirement, requirements):
        marker = wanted.marker
        if not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield (found := distribution(wanted.name))
            yield from with_their_own(found.requires or (), wanted.extras)


def make_environment(folder):
    """With links to the declared dependencies alone, which would take half a minute to install."""
    venv.create(folder)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for found in {
        each.name: each for each in with_their_own(PROJECT["project"]["dependencies"])
    }.values():
        for name in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(found.locate_file(name))
    return folder / "bin/python"


def test_a_build_from_git_compiles_the_translations_and_carries_the_resources(tmp_path):
    with zipfile.ZipFile(wheel_of(f"git+{ROOT.as_uri()}", tmp_path)) as wheel:
        carried = {name.removeprefix("chinchon_site/") for name in wheel.namelist()}
    compiled = {
        str(each.relative_to(ROOT).with_suffix(".mo")) for each in ROOT.glob("locale/**/*.po")
    }
    assert {"cli.py", "templates/base.html", "static/cards/deck.svg", *compiled} <= carried


async def test_an_installed_site_plays_a_game(tmp_path):
    python = make_environment(tmp_path / "environment")
    wheel = wheel_of(ROOT, tmp_path)
    pip("--python", python, "install", "--no-compile", "-c", ROOT / "constraints.txt", wheel)
    with InstalledSite(tmp_path, CHINCHON_MESSAGES_IN_20_SECONDS=1000) as site:
        site.serve()
        with WebClient(site.url, headers={"Accept-Language": "hr"}) as client:
            front = client.get("/").text
            assert "Nova igra" in front
            assert "Veza je prekinuta" in client.get("/translations.js").text
            files = set(re.findall(r'"(/static/[^"#]+)', front))
            assert {client.get(path).status_code for path in files} == {200}
            source_files = zipfile.ZipFile(io.BytesIO(client.get("/source/").content)).namelist()
            needed = ("pyproject.toml", "scripts/build_hook.py", "templates/base.html", "LICENSE")
            assert {f"chinchon/{name}" for name in needed} <= set(source_files)
        await play_a_game(site.url)
        site.call(
            "python", "-c", "import chinchon; chinchon.LEVELS['expert'](chinchon.Game().view())"
        )
    # It may be started in any folder, and writes only to its own.
    left = {path.name for path in tmp_path.iterdir() if path.suffix != ".whl"}
    assert left == {"data", "environment", "web.log"}


def test_the_docker_image_gets_every_package():
    packages = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    copied = (ROOT / "deploy/Dockerfile.dockerignore").read_text().split()
    assert [each for each in packages if f"!{each}" not in copied] == []
