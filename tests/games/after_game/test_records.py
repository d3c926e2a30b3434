import json
import subprocess
from copy import deepcopy

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from games.engine.lengths import LENGTHS
from games.engine.moves import By, Kind, Move
from games.engine.record_reading import BadRecord, read_entry, read_json, read_setup
from games.engine.records import write_record
from games.engine.verifying import verify
from tests import cast, deals
from tests.games.engine.test_random_games import played, random_game
from tests.positions import PRESETS_AND_DECKS, house, new_game
from tests.servers import PROGRAMS, ROOT, clean_environment

MIB = 1024 * 1024


def record_of(seed):
    return written(random_game(seed, limit=50))


def written(game):
    moves, states = zip(*game, strict=True)
    names = ["Željko"] * len(states[0].players)
    record = write_record(states[0].setup, [Move(Kind.START, by=By.SERVER), *moves], names)
    return json.loads(json.dumps(record))


RECORD = next(each for each in map(record_of, range(99)) if len(each["rounds"]) > 1)
MATCH = written(played(new_game(seats=5, limit=0, rules=house("conga"), rounds=3), seed=1))


def fault_in(data):
    with pytest.raises(BadRecord) as fault:
        verify(read_json(data if isinstance(data, bytes) else json.dumps(data).encode(), MIB))
    return str(fault.value)


def changed(path, value, original=RECORD):
    record = holder = deepcopy(original)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return record


@pytest.mark.parametrize("seed", range(10))
def test_the_record_of_any_game_holds(seed):
    record = record_of(seed)
    assert verify(record).winner == record["winner"]


@pytest.mark.parametrize(("preset", "decks"), PRESETS_AND_DECKS)
@pytest.mark.parametrize("length", ["70", "r3"])
def test_a_record_gives_back_its_game_under_every_preset(preset, decks, length):
    limit, rounds = LENGTHS[length]
    seats = 3 if decks == "1" else 2 if rounds else 6
    game = list(played(new_game(seats, limit, 7, house(preset, decks=decks), rounds), seed=7))
    record = written(game)
    assert verify(read_json(json.dumps(record).encode(), MIB)) == game[-1][1]
    assert record.get("match_rounds") == (rounds or None)


def test_the_record_of_0_1_0_holds_and_is_written_as_it_was():
    record = json.loads((ROOT / "tests/releases/0.1.0/record.json").read_text())
    moves = [read_entry(entry, entry["seq"]) for entry in record["moves"]]
    again = write_record(read_setup(record), moves, record["players"])
    assert verify(record).winner == record["winner"]
    again = json.loads(json.dumps(again))
    assert again.pop("rules").items() >= record.pop("rules").items()
    assert again == record


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (["match_rounds"], "3", '"match_rounds" is not a whole number'),
        (["match_rounds"], True, '"match_rounds" is not a whole number'),
        (["match_rounds"], None, '"match_rounds" is not a whole number'),
        (["match_rounds"], 0, '"match_rounds" 3, 5 or 7'),
        (["match_rounds"], -3, '"match_rounds" 3, 5 or 7'),
        (["match_rounds"], 10**30, '"match_rounds" 3, 5 or 7'),
        (["match_rounds"], 5, "before the game is over"),
        (["limit"], 100, 'A match has the "limit" 0'),
        (["nonces"], [""] * 9, "two to eight"),
        (["rules", "decks"], 1, "five or more players need two"),
        (["rules", "decks"], 10**9, '"decks" is not 1 or 2'),
        (["rules", "decks"], "2", '"decks" is not 1 or 2'),
        (["rules", "decks"], True, '"decks" is not 1 or 2'),
        (["rules", "printed_jokers"], -1, '"printed_jokers" is not 0 or 2'),
        (["rules", "jokers_run_points"], [-25], '"jokers_run_points" is not -25'),
        (["rules", "close_with_several_left"], "yes", "is not false or true"),
        (["rules", "close_in_first_turn"], 0, '"close_in_first_turn" is not true or false'),
        (["rules", "close_with_two_jokers"], None, '"close_with_two_jokers" is not true or'),
        (["rules", "come_back_again"], {}, '"come_back_again" is not false or true'),
        (["rules", "rank_points"], {}, '"rank_points" is not [1, 2,'),
        (["rules", "wild_twos"], True, 'it has no rule "wild_twos"'),
        (["rules", "joker"], True, "no table has these values together"),
        (["rules", "come_back"], False, "no table has these values together"),
    ],
)
def test_a_wrong_rule_or_length_is_named(path, value, named):
    assert named in fault_in(changed(path, value, MATCH))


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (["secret"], "1" * 64, "secret is not the one"),
        (["nonces", 1], "c0ffee", "a nonce"),
        (["moves", 1, "pile"], "sleeve", 'Move 2 cannot be read: its "pile" is not one of stock,'),
        (["moves", 1, "by"], None, 'its "by" is not one of player,'),
        (["moves", 1, "seat"], "0", 'its "seat" is not a whole number'),
        (["limit"], 50.5, '"limit" is not a whole number'),
        (["moves", 2, "card"], RECORD["rounds"][0]["deal"]["turned_up"], "Move 3 was changed"),
        (["moves", 2], {"type": "draw", "seat": 9, "by": "player"}, "Move 3 is against the rules"),
        (["moves"], RECORD["moves"][:-1], "before the game is over"),
        (["moves"], RECORD["moves"][:4] + RECORD["moves"][5:], "Move 5 is missing"),
        (["rounds", 0, "result", "chinchon"], True, "score of round 1"),
        (["totals", 0], 999, '"totals" should be'),
        (["rules", "ranks"], list(range(99)), "rules are not ones"),
        (["format"], "other", "not a record"),
    ],
)
def test_a_change_is_named(path, value, named):
    assert named in fault_in(changed(path, value))


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (json.dumps(RECORD).encode()[:-40], "cut off"),
        (b"", "empty"),
        (2 * f"{json.dumps(RECORD)}\n".encode(), "several records"),
        (b" " * (MIB + 1), "larger than"),
        (b"[" * 500_000, "nested too deeply"),
        (b"\xff\xfe\xfd", "not JSON"),
        (b"9" * 100_000, "not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_gets_a_clear_refusal(data, named):
    assert named in fault_in(data)


def test_whole_numbers_written_with_a_point_still_hold():
    resaved = json.dumps(json.loads(json.dumps(RECORD), parse_int=float)).encode()
    assert verify(read_json(resaved, MIB)).winner == RECORD["winner"]


def paths_in(value, path=()):
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value[:3])
        if isinstance(value, list)
        else ()
    )
    return [path, *(each for key, part in inner for each in paths_in(part, (*path, key)))]


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.sampled_from([path for path in paths_in(RECORD)[1:] if len(path) < 4]), junk)
def test_junk_anywhere_is_refused_or_changes_nothing(path, value):
    try:
        final = verify(changed(path, value))
    except BadRecord:
        return
    assert [player.total for player in final.players] == RECORD["totals"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_command_needs_no_database_and_takes_a_record_saved_again(
    client, ana, ivo, tmp_path, encoding
):
    record = client.get(f"/tables/{cast.blundered([ana, ivo]).code}/record.json").json()
    file = tmp_path / "record.json"

    def run(content):
        file.write_text(json.dumps(content, indent="\t", sort_keys=True), encoding, newline="\r\n")
        env = clean_environment(CHINCHON_DATA_DIR="/dev/null/data")
        return subprocess.run(
            [PROGRAMS / "chinchon", "verify", file],
            env=env,
            capture_output=True,
            text=True,
            check=False,
        )

    assert run(record).returncode == 0
    tampered = run(record | {"winner": 1 - record["winner"]})
    assert (tampered.returncode, '"winner"' in tampered.stderr) == (1, True)


@pytest.mark.parametrize("page", ["record.json", "replay.json", "replay/", "review/"])
def test_nothing_is_given_out_before_the_end_and_a_private_game_is_for_its_players(
    client_of, ana, ivo, eva, page
):
    cast.befriend(ana, ivo), cast.befriend(ana, eva)
    table = cast.playing(
        [
            ana,
            ivo,
        ],
        deals.PLAIN,
        access="friends",
    )
    address = f"/tables/{table.code}/{page}"
    early = client_of(ana).get(address)
    assert (early.status_code, table.secret in early.text) == (403, False)
    cast.resign(table, 1)
    assert [client_of(user).get(address).status_code for user in (ana, eva)] == [200, 403]


def test_a_record_of_several_megabytes_is_verified_and_a_refusal_names_the_limit(
    tmp_path, settings, capsys
):
    (path := tmp_path / "record.json").write_text(json.dumps(RECORD) + " " * 8 * MIB)
    call_command("verify", path)
    assert "The record holds" in capsys.readouterr().out
    settings.CHINCHON_RECORD_BYTES = MIB
    with pytest.raises(CommandError, match="1,048,576 bytes; CHINCHON_RECORD_BYTES"):
        call_command("verify", path)
