-- Fills a migrated database for pages.py: :players players, and ten games for each.
-- No page that is timed reads moves or rounds, so there are none.
SET session_replication_role = replica;
SET work_mem = '256MB';
SELECT setseed(0.5);

INSERT INTO accounts_user (id, password, is_superuser, is_staff, is_active, is_guest, date_joined,
    username, nickname_key, search_key, email, language, avatar, country, about, after_login,
    invitations_from_friends_only, rules)
SELECT n, '!', false, false, true, false, now(), 'player' || n, 'player' || n, 'player' || n,
    '', '', 'joker', 'HR', '', '', false, '{}'
FROM generate_series(1, :players) n;

-- The last 30 tables wait for players, and the 30 before them are being played.
CREATE TEMPORARY TABLE plan AS
SELECT n, now() - (:players * 10 - n) * interval '10 s' AS at,
    CASE WHEN n > :players * 10 - 30 THEN 'waiting' WHEN n > :players * 10 - 60 THEN 'playing'
        ELSE 'over' END AS status,
    CASE WHEN n % 10 = 0 AND n <= :players * 10 - 60 THEN 1 ELSE 2 + n % (:players / 2 - 1) END AS host,
    :players / 2 + 1 + (n * 7 + n / :players) % (:players / 2) AS guest
FROM generate_series(1, :players * 10) n;
UPDATE plan SET host = 1000 + n % 100, guest = 2000 + n % 100 WHERE status <> 'over';

INSERT INTO games_gathering (id, host_id) SELECT n, host FROM plan;

INSERT INTO games_table (id, gathering_id, kind, code, host_id, seat_count, "limit", seconds, access, rated, watchable,
    takeover, rules, secret, status, revision, created_at)
SELECT n, n, 'lobby', 't' || n, host, 2, (ARRAY[1, 50, 100])[1 + n % 3], 60, 'anyone', true, true, false, '{}',
    md5(n::text) || md5(n::text), status, 1, at
FROM plan;

INSERT INTO games_game (table_id, seq, last_deal, failures, started_at, finished_at, winner, rated,
    voided, tally_number, awaited, moved_at, with_computers, deal_seq)
SELECT n, 100, '{}', 0, at, CASE WHEN status = 'over' THEN at END, n % 2, true, false,
    CASE WHEN status = 'over' THEN n END, 0, at, false, 1
FROM plan WHERE status <> 'waiting';

INSERT INTO games_seat (table_id, number, user_id, level, active, nonce, total, place, exit,
    started_at, rating, rating_change, handed_over)
SELECT n, seat, CASE seat WHEN 0 THEN host ELSE guest END, '', status <> 'over', '', 0,
    1 + (n + seat) % 2, '', CASE WHEN status <> 'waiting' THEN at END, 1400 + n % 200, 5, false
FROM plan, generate_series(0, 1) seat WHERE status <> 'waiting' OR seat = 0;

INSERT INTO games_chatline (table_id, user_id, text, phrase, hidden, said_at)
SELECT n, guest, 'Sretno!', '', false, at FROM plan WHERE n % 2 = 0;

INSERT INTO games_headtohead (user_id, opponent_id, ahead, behind)
SELECT host, guest, count(*), count(*) FROM plan GROUP BY host, guest;

INSERT INTO games_rating (user_id, kind, mu, sigma, games, opponents, played_at)
SELECT id, kind, CASE id WHEN 2 THEN 1000 ELSE 1200 + 200 * (random() + random() + random()) END,
    80, 20, '[1, 2, 3]', now()
FROM accounts_user, unnest(ARRAY['long', 'short']) kind;

INSERT INTO games_statistics (user_id, counts, periods)
SELECT id, '{"games": 20, "wins": 10, "rounds": 100, "points": 900}', '{}' FROM accounts_user;

INSERT INTO games_boardentry (board, user_id, value)
SELECT kind, user_id, round(mu) FROM games_rating
UNION ALL SELECT 'chinchons', id, CASE id WHEN 2 THEN 1 ELSE 2 + id % 9 END FROM accounts_user;
INSERT INTO games_boardcount (board, value, players)
SELECT board, value, count(*) FROM games_boardentry GROUP BY board, value;

INSERT INTO accounts_friendship (asker_id, asked_id, accepted, asked_at)
SELECT id, id + step, true, now() FROM accounts_user, generate_series(1, 3) step
WHERE id + step <= :players;

-- One player in ten was reported; one report in a hundred is still open.
INSERT INTO lobby_report (reporter_id, accused_id, reason, note, chat_copy, made_at, is_open)
SELECT 1, id, 'other', '', '[]', now(), id % 1000 = 0 FROM accounts_user WHERE id % 10 = 0;
INSERT INTO accounts_sanction (user_id, kind, reason, given_at, lifted, seen)
SELECT accused_id, 'warning', 'Be kind', now(), false, true FROM lobby_report;
INSERT INTO lobby_moderatoraction (moderator_id, action, player_id, target, reason, done_at)
SELECT 3, 'Warn', accused_id, 'a player', 'Be kind', now() FROM lobby_report;

-- Every player has played today's challenge, and one in a thousand of them is banned.
-- The pages only check that an entry's game is over, so it borrows one of those above.
INSERT INTO competitions_entry (challenge_id, user_id, table_id, outcome, margin, merit,
    round_margins, is_listed)
SELECT (SELECT id FROM competitions_challenge WHERE preset = 'standard'),
    id, id, 'played', sum(margin), sum(margin),
    jsonb_agg(margin), true
FROM (
    SELECT id, CASE id WHEN 2 THEN -60 ELSE (40 * (random() + random() - 1))::int END AS margin
    FROM accounts_user, generate_series(1, 5)
) rounds GROUP BY id;
INSERT INTO competitions_entrycount (challenge_id, round, value, players)
SELECT challenge_id, 0, merit, count(*) FROM competitions_entry GROUP BY challenge_id, merit
UNION ALL SELECT challenge_id, number, value::int, count(*)
FROM competitions_entry, jsonb_array_elements_text(round_margins) WITH ORDINALITY each(value, number)
GROUP BY challenge_id, number, value;
UPDATE accounts_user SET banned_until = now() + interval '1 day' WHERE id % 1000 = 999;
