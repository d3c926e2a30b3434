import re
import subprocess

from tests.servers import ROOT, clean_environment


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
