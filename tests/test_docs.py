import re
import subprocess
import sys

from tests.servers import ROOT, clean_environment
from tests.web_client import PASSWORD, WebClient


def test_the_readmes_example_gives_what_it_shows():
    command, shown = re.search(
        r"```console\n\$ (.*?)\n(.*?)```", (ROOT / "README.md").read_text(), re.S
    ).groups()
    run = subprocess.run(
        command,
        shell=True,
        cwd=ROOT,
        env=clean_environment(),
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.strip() == shown.strip()


def test_the_protocols_client_plays_a_game(site):
    client = re.search(r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text(), re.S)[1]
    with WebClient(site.url) as web:
        web.register("Program")
    command = [sys.executable, "-c", client, site.url, "Program", PASSWORD]
    env = clean_environment(no_proxy="*")
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120, check=False)
    assert re.fullmatch(r"The winner is (Program|Robot 1)\n", run.stdout), run.stderr
