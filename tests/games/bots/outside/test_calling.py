import json
import sys

import pytest

from chinchon import Game
from games.bots.outside.calling import BotFailed, ask, load


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """Writes a bot's file with this body, and gives the bot's name."""
    monkeypatch.setattr(sys, "path", list(sys.path))

    def written(body, top="", name="mine.py"):
        (tmp_path / name).write_text(f"{top}\ndef choose(view):\n    {body}\n")
        return f"{tmp_path / name}:choose"

    return written


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", r'(?s)mine.py", line 3.*ZeroDivisionError'),
        ("raise SystemExit", "SystemExit"),
        ("__import__('time').sleep(2)", "no answer within 0.2 seconds"),
        ("pass", "answered None, which is not one of"),
        ("return {'type': 'resign'}", "answered {'type': 'resign'}"),
        ("view['legal'].append({'type': 'resign'}); return view['legal'][-1]", "not one of"),
    ],
)
def test_a_failure_names_its_cause_and_the_view(bot, body, cause):
    view = Game(seed=1).view()
    with pytest.raises(BotFailed, match=cause) as failure:
        ask(bot(body), view, seconds=0.2 if "sleep" in body else 30)
    assert json.loads(str(failure.value).splitlines()[-1]) == view
    assert "calling.py" not in str(failure.value)


def test_a_bot_may_change_its_view_add_the_seq_and_print(bot, capsys):
    name = bot("print('hm'); return view['legal'].pop() | {'seq': view['seq']}", "print('loaded')")
    assert ask(name, Game(seed=1).view(), 30) == {"type": "draw", "pile": "discard"}
    assert capsys.readouterr() == ("", "loaded\nhm\n")


def test_a_file_finds_its_neighbours_whatever_it_is_called(bot):
    bot("return 7", name="my_neighbour.py")
    assert (
        load(bot("return beside(view)", "from my_neighbour import choose as beside", "json.PY"))({})
        == 7
    )


def test_a_module_is_found_in_the_present_folder(bot, tmp_path, monkeypatch):
    bot("return 8", name="my_module.py")
    monkeypatch.chdir(tmp_path)
    assert load("my_module:choose")({}) == 8


def test_what_cannot_be_loaded_is_named(bot):
    for name, cause in {
        "mine.py": "file.py:function",
        "absent.py:choose": "no file absent.py",
        "absent:choose": "No module named 'absent'",
        bot("pass").replace(":choose", ":pick"): "has no function 'pick'",
        bot("if", name="broken.py"): "SyntaxError",
    }.items():
        with pytest.raises(BotFailed, match=cause):
            load(name)
