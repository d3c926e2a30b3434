import json
import subprocess
from argparse import ArgumentParser

import pytest
from django.core.management import CommandError

from games.engine.house_rules import OPTIONS
from games.management.rule_flags import add_rule_flags, flagged_rules
from games.wording.referee import judge
from tests.positions import house
from tests.servers import PROGRAMS, clean_environment

LINE = "4c 5c 6c 11o 11e 11b 2b | 7c 10c 2o 3o 4o 12e 5b"
OPPONENT = "1e 3e 5e 2o 4o 6b 10b"
EIGHT_HANDS = (
    f"{LINE} | {OPPONENT} | 1e 3e 5e 5o 7o 6b 10b | 1c 1c 2c 2c 3c 3c 4c "
    "| 6o 6o 6e 6e 7e 7e 7b | 2e 2e 4e 4e 10e 10e 10o | 1b 1b 3b 3b 12o 12o 12b"
)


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
        (LINE.replace("|", ""), "2 to 8 hands separated by |, and this one has 1"),
        (f"{EIGHT_HANDS} | 7b", "2 to 8 hands separated by |, and this one has 9"),
        (EIGHT_HANDS.replace("12b", "4c"), "Hand 8: 4c is in this line three times"),
    ],
)
def test_an_unreadable_line_names_its_cause(line, cause):
    assert cause in judge(line)["error"]


def test_house_rules():
    typed = b"7c 8c 9c 11o 11e 11b 2b | 2o 3o 4o 12e 12b 12o 10c"
    answer = json.loads(referee(typed, "--json", "--preset", "Traditional", "--deck", "48"))
    assert [hand["points"] for hand in answer["players"]] == [2, 0]


def test_five_or_more_hands_are_from_two_decks():
    verdict = judge(EIGHT_HANDS)
    # The fifth hand lays two runs, and the sixth a set of four sixes and a set of sevens.
    assert [hand["points"] for hand in verdict["players"]][4:6] == [0, 0]
    assert verdict["players"][5]["melds"] == [["6o", "6o", "6e", "6e"], ["7e", "7e", "7b"]]
    assert "2o is in this line twice" in judge("|".join(EIGHT_HANDS.split("|")[:4]))["error"]


def test_the_printed_jokers_are_read_as_other_cards_are():
    typed = b"2c 3c 4c 1 J 6c 7c 8c | 1o 2J 5e 7b 10o 11c 4b"
    answer = json.loads(referee(typed, "--json", "--preset", "argentina"))
    assert [hand["points"] for hand in answer["players"]] == [-50, 63]


@pytest.mark.parametrize(
    ("joker", "hint"),
    [("yes", "The joker is 1o."), ("two", "are 1j and 2j."), ("no", "have no joker.")],
)
def test_an_unknown_card_is_answered_with_how_to_write_the_jokers(joker, hint):
    assert judge(LINE.replace("12e", "joker"), house(joker=joker))["error"].endswith(hint)


@pytest.mark.parametrize(
    ("preset", "closer", "reason"),
    [
        ("argentina", "4c 5c 6c 7c 1o 1c 2b", "leaves 1o 1c 2b, and a close leaves at most one"),
        ("conga", "4c 5c 6c 7c 1o 2c 3b", "leaves 1o 2c 3b, worth 6, and the cards left at a"),
        ("conga", "2c 3c 1j 5c 2j 7c 8c", "keeps 1j 2j, and a close keeps at most one joker"),
    ],
)
def test_a_hand_that_may_not_close_is_told_the_rule_that_stops_it(preset, closer, reason):
    assert reason in judge(f"{closer} | {OPPONENT}", house(preset))["reason"]


def rules_of(*flags):
    add_rule_flags(parser := ArgumentParser())
    return flagged_rules(vars(parser.parse_args(flags)))


def test_every_option_is_a_flag_that_changes_the_preset():
    for name, values in OPTIONS.items():
        for value in values:
            flags = "--preset", "traditional", "--" + name.replace("_", "-"), value
            assert rules_of(*flags) == house("traditional", **{name: value})


def test_flags_that_do_not_go_together_say_what_to_add():
    with pytest.raises(CommandError, match="--deck 40"):
        rules_of("--preset", "conga", "--figures", "8-9-10")
