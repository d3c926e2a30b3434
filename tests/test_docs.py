import re
import subprocess
import sys
from pathlib import Path

import chinchon
from tests.servers import ROOT, clean_environment
from tests.web_client import PASSWORD, WebClient

WITHOUT_DJANGO = "import sys; sys.modules['django'] = None\n"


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


def test_outside_programs_find_the_listed_names_and_the_example_plays_a_game():
    text = (ROOT / "docs/architecture.md").read_text().split("### For outside programs")[1]
    listed = re.findall(r"^\| `([\w.]+)` \| (.*?) \|", text.split("\n## ")[0], re.M)
    assert len(listed) > 10
    for module, names in listed:
        exec(f"from {module} import {names.replace('`', '')}", {})
    example = re.search(r"```python\n(.*?)```", text, re.S)[1]
    command = [sys.executable, "-c", WITHOUT_DJANGO + example]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert re.fullmatch(r"The winner is (expert|normal)\n", run.stdout), run.stderr


def test_the_protocols_client_plays_a_game(site):
    client = re.search(r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text(), re.S)[1]
    with WebClient(site.url) as web:
        web.register("Program")
    command = [sys.executable, "-c", client, site.url, "Program", PASSWORD]
    env = clean_environment(no_proxy="*")
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120, check=False)
    assert re.fullmatch(r"The winner is (Program|Robot 1)\n", run.stdout), run.stderr


def test_every_setting_is_documented_and_passed_on_by_compose():
    code = "".join(map(Path.read_text, ROOT.glob("chinchon_site/**/*.py")))
    read = set(re.findall(r'(?:env\.\w+|number)\(\s*"([A-Z_0-9]+)"', code)) - {"CHINCHON_STATELESS"}
    assert len(read) > 40
    assert read - set(re.findall(r"`(\w+)`", (ROOT / "docs/settings.md").read_text())) == set()
    passed = re.findall(r"^    (\w+):", (ROOT / "deploy/compose.yaml").read_text(), re.M)
    # The image sets this one.
    assert read - set(passed) == {"CHINCHON_DATA_DIR"}


def test_the_examples_for_a_bots_author_run_without_django(tmp_path):
    text = (ROOT / "docs/writing-a-bot.md").read_text()
    bot, stepping, learning = re.findall(r"```python\n(.*?)```", text, re.S)
    (tmp_path / "mine.py").write_text(bot)
    names = re.findall(r"^\| `chinchon\.(\w+)", text, re.M)
    assert sorted(names) == sorted(chinchon.__all__)
    for example, printed in (
        (stepping, r"Seat [01] wins\n"),
        (learning, r"(player_[01] -?1.*\n){2}"),
    ):
        command = [sys.executable, "-c", WITHOUT_DJANGO + example]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert re.fullmatch(printed, run.stdout), run.stderr
