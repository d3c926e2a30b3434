"""What the data migrations do to rows that 0.1.0 could hold."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.servers import Site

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
    "SELECT first_table_id FROM games_table WHERE id <= 3 ORDER BY id": [(None,), (1,), (1,)],
}


@pytest.mark.real_parts
def test_the_rows_of_0_1_0_are_brought_up_to_date(tmp_path):
    path = tmp_path / "data/chinchon.sqlite3"
    with Site(tmp_path) as site:
        path.parent.mkdir(exist_ok=True)
        shutil.copy(Path(__file__).parent / "0.1.0/site.sqlite3", path)
        with closing(sqlite3.connect(path)) as database:
            database.executescript(AS_0_1_0_LEFT_IT)
            site.call("chinchon", "migrate")
            assert {query: database.execute(query).fetchall() for query in AFTERWARDS} == AFTERWARDS
