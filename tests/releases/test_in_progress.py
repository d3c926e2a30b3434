"""`0.2.0-in-progress` was stored by that release while a table of every kind was in use."""

import json
from pathlib import Path

import pytest

from tests.servers import Site

KEPT = Path(__file__).with_name("0.2.0-in-progress")
CODES = json.loads((KEPT / "codes.json").read_text())


@pytest.mark.real_parts
def test_tables_get_their_kinds_and_tournaments_and_a_challenge_go_on(tmp_path):
    with Site(tmp_path) as site:
        site.on_postgresql_and_redis()
        site.call("chinchon", "restore", KEPT / "site.sqlite3")

        def answer(function, *arguments):
            return site.backstage(f"tests.releases.in_progress:{function}", *arguments)

        kinds = CODES["kinds"].items()
        assert answer("kinds") == {code: kind for kind, codes in kinds for code in codes}
        assert answer("expiring_accounts") == ["Pending"]
        assert answer("standard_days") == [True]
        assert set(answer("counted_again")) == {True}
        # The half-played game goes on against today's expert, and the other keeps its result.
        half_played, finished_before = answer("finish_challenge", CODES["challenge"])
        assert (half_played[0], finished_before) == ("played", ["played", 42])
        for code in CODES["tournaments"]:
            assert answer("finish_tournament", code) == [2, "over", 6]
