"""Installed into a new environment, away from the checkout, it is the whole site."""

import io
import re
import subprocess
import sys
import tomllib
import venv
import zipfile

import pytest

from tests.servers import ROOT, Site
from tests.web_client import WebClient, play_a_game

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


def a_wheel(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """One for both ways to install, so that the dependencies are installed once."""
    venv.create(folder := tmp_path_factory.mktemp("environment"))
    return folder


@pytest.mark.parametrize(
    "source", [a_wheel, lambda _: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"]
)
async def test_an_installed_site_plays_a_game(tmp_path, environment, source):
    (tmp_path / "environment").symlink_to(environment)
    into = ("--python", environment / "bin/python")
    pip(*into, "uninstall", "--yes", "chinchon")
    pip(*into, "install", "--no-compile", "-c", ROOT / "constraints.txt", source(tmp_path))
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
    # It may be started in any folder, and writes only to its own.
    left = {path.name for path in tmp_path.iterdir() if path.suffix != ".whl"}
    assert left == {"data", "environment", "web.log"}


def test_the_docker_image_gets_every_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    copied = (ROOT / "deploy/Dockerfile.dockerignore").read_text().split()
    assert [each for each in packages if f"!{each}" not in copied] == []
