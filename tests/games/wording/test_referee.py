import json
import subprocess

import pytest

from games.wording.referee import judge
from tests.servers import PROGRAMS, clean_environment

LINE = "4c 5c 6c 11o 11e 11b 2b | 7c 10c 2o 3o 4o 12e 5b"


def referee(typed, *options, **environment):
    # The data folder cannot be made, and is not needed.
    env = clean_environment(CHINCHON_DATA_DIR="/dev/null/data", **environment)
    command = [PROGRAMS / "chinchon", "referee", *options]
    return subprocess.run(
        command, input=typed, env=env, capture_output=True, check=True
    ).stdout.decode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_each_line_gets_one_line_of_json(encoding):
    lines = [
        "4C, 5c  6c\t11O 11 e 11b;2b|7c 10c 2o 3o 4o 12e 5b ",
        "",
        " ",
        LINE.replace("2b", "4b"),
        "?",
    ]
    answers = referee("\r\n".join(lines).encode(encoding), "--json").splitlines()
    scored, illegal, unreadable = map(json.loads, answers)
    assert (scored["legal"], [hand["points"] for hand in scored["players"]]) == (True, [-8, 15])
    assert (illegal["legal"], "leaves 4b" in illegal["reason"]) == (False, True)
    assert list(unreadable) == ["error"]


def test_people_get_sentences_in_their_language():
    assert referee(LINE.encode()).splitlines()[:2] == [
        "Hand 1:  -8  (melds: 4c 5c 6c / 11o 11e 11b; left: 2b)",
        "Hand 2:  15  (melds: 2o 3o 4o; laid off: 7c 10c; left: 5b 12e)",
    ]
    assert referee(LINE.encode(), LANGUAGE="hr").startswith("Ruka 1")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE.replace("12e", "8e"), "Hand 2: '8e' is not a card"),
        (LINE.replace("12e", "4c"), "Hand 2: 4c is in this line twice"),
        (LINE.replace("2b ", ""), "Hand 1: a card is missing; it has 6"),
        (LINE + " 1b", "Hand 2: too many cards; it has 8"),
        (LINE.replace("|", ""), "2 to 4 hands"),
    ],
)
def test_an_unreadable_line_names_its_cause(line, cause):
    assert cause in judge(line)["error"]


def test_house_rules():
    typed = b"7c 8c 9c 11o 11e 11b 2b | 2o 3o 4o 12e 12b 12o 10c"
    answer = json.loads(referee(typed, "--json", "--preset", "Traditional", "--deck", "48"))
    assert [hand["points"] for hand in answer["players"]] == [2, 0]
