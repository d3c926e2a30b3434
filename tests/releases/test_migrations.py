"""What the data migrations do to rows that earlier releases could hold."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.servers import Site

KEPT = Path(__file__).parent
STANDINGS = (
    "SELECT place, score, opponents, points FROM competitions_entrant ORDER BY id",
    "SELECT place, score, margin, points FROM competitions_result ORDER BY id",
)
AS_0_1_0_LEFT_IT = """
UPDATE accounts_user SET username = 'Nadja', nickname_key = 'nadja', search_key = 'nada'
    WHERE id = 1;
INSERT INTO account_emailaddress (id, user_id, email, verified, "primary")
    VALUES (1, 2, 'typo@exmaple.com', 0, 1);
UPDATE accounts_user SET username = 'anon#3', is_active = 0 WHERE id = 3;
INSERT INTO lobby_moderatoraction (moderator_id, player_id, action, target, reason, done_at)
    VALUES (4, 3, 'Mute', 'Željka (hours: 0)', 'Željka is rude', '2026-01-01');
UPDATE games_table SET rematch_of_id = id - 1 WHERE id IN (2, 3);
"""
AFTERWARDS = {
    "SELECT search_key FROM accounts_user WHERE id = 1": [("nada nadja",)],
    "SELECT id, email FROM account_emailaddress": [(2, "1@example.com")],
    "SELECT target, reason FROM lobby_moderatoraction": [
        ("anon#3 (length: For good)", "anon#3 is rude")
    ],
    "SELECT gathering_id FROM games_table WHERE id <= 4 ORDER BY id": [(1,), (1,), (1,), (4,)],
}


@contextmanager
def upgraded(folder, release, changes):
    path = folder / "data/chinchon.sqlite3"
    with Site(folder) as site:
        path.parent.mkdir(exist_ok=True)
        shutil.copy(KEPT / release / "site.sqlite3", path)
        with closing(sqlite3.connect(path)) as database:
            database.executescript(changes)
            site.call("chinchon", "migrate")
            yield site, database


@pytest.mark.real_parts
def test_the_rows_of_0_1_0_are_brought_up_to_date(tmp_path):
    with upgraded(tmp_path, "0.1.0", AS_0_1_0_LEFT_IT) as (_, database):
        assert {query: database.execute(query).fetchall() for query in AFTERWARDS} == AFTERWARDS


# Tables 3 and 4 become a club's series, each with its link and its copy of the removals.
AS_0_2_0_LEFT_IT = """
UPDATE games_table SET rematch_of_id = 3, first_table_id = 3 WHERE id = 4;
INSERT INTO competitions_clubseries (first_table_id, club_id) VALUES (3, 1);
INSERT INTO games_guest (table_id, user_id, token, until, by_host, holds_a_seat, removed) VALUES
    (3, NULL, 'firstlink', '9000-01-01', 1, 1, 0), (4, NULL, 'secondlink', '9000-01-01', 1, 1, 0),
    (3, 6, NULL, '2026-01-01', 0, 0, 1), (3, 7, NULL, '2026-01-01', 0, 0, 1),
    (4, 7, NULL, '2026-01-01', 0, 0, 1), (4, 5, NULL, '2026-01-01', 0, 0, 1);
INSERT INTO competitions_membership (state, is_admin, since, club_id, place_of_id, user_id)
    VALUES ('asked', 0, '2026-01-01', 1, 2, 8);
UPDATE games_seat SET left_behind = 1 WHERE table_id = 3 AND number = 1;
"""


@pytest.mark.real_parts
def test_the_links_clubs_results_and_paused_games_of_0_2_0_go_on(tmp_path):
    with upgraded(tmp_path, "0.2.0", AS_0_2_0_LEFT_IT) as (site, database):
        with closing(
            sqlite3.connect(f"file:{KEPT}/0.2.0/site.sqlite3?immutable=1", uri=True)
        ) as old:
            for query in STANDINGS:
                assert database.execute(query).fetchall() == old.execute(query).fetchall()
        outcomes = database.execute("SELECT outcome FROM competitions_result").fetchall()
        assert sorted(outcomes) == [("played",), ("played",), ("resigned",)]
        put_out = database.execute("SELECT put_out_by FROM games_seat WHERE put_out_by != ''")
        assert put_out.fetchall() == [("players",)]
        assert site.backstage("tests.releases.in_progress:families") == {
            "removed": ["P001"],
            "claims": [["P002", "~Tío Beto"]],
            "members": ["Ana", "~Tío Beto"],
            "paused game by its link": True,
            "at the club's table": ["Ana", "~Nova", "~Vera"],
        }
