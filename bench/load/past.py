"""A site's past, written straight into PostgreSQL: users with ratings, and finished games without logs."""

import psycopg

from wuzi.services.accounts.tokens import hash_token

# The first user is in every tenth game, so their history grows with the site.
_FILL = """
INSERT INTO users (id, name, name_key, guest, created_at)
    SELECT 100 + n, 'user' || n, 'user' || n, false, now() FROM generate_series(0, {users}) n;
INSERT INTO games (id, rule, size, opening, fouls, rated, seat0_user_id, seat1_user_id, black_seat,
                   clock_initial, clock_increment, started_at, ended_at, winner, reason, moves)
    SELECT 'g' || n, (ARRAY['freestyle', 'renju', 'standard'])[1 + n % 3], 15, 'free', 'refuse', true,
           CASE n % 20 WHEN 0 THEN 100 ELSE 101 + n * 7 % ({users} / 2) END,
           CASE n % 20 WHEN 10 THEN 100 ELSE 101 + {users} / 2 + n / 20 * 13 % ({users} / 2) END,
           0, 600, 0, now() - n * interval '1 minute', now() - n * interval '1 minute', n / 7 % 2, 'five',
           'h8 h9 g9 i7 i9 g7 j8 h7 c13 j7 k7 f7 a1 b3 c5 d7 e9 f11 g13 n2 m4 l6 k8 j10 i12 h14'
    FROM generate_series(1, {games}) n;
INSERT INTO rating_history (game_id, user_id, rule, at, rating, deviation, change)
    SELECT id, unnest(ARRAY[seat0_user_id, seat1_user_id]), rule, ended_at, 1500, 60, 5
    FROM games ORDER BY ended_at;
INSERT INTO ratings (user_id, rule, rating, deviation, volatility, wins, draws, losses, played_at)
    SELECT user_id, rule, 1000 + 1000 * random(), 60, 0.06, count(*), 0, 0, now()
    FROM rating_history GROUP BY 1, 2;
INSERT INTO results SELECT user_id, rule, 'black', wins, draws, losses FROM ratings;
SELECT setval(pg_get_serial_sequence('users', 'id'), 100 + {users});
"""
_TOKEN = """
INSERT INTO tokens (hash, user_id, created_at, expires_at) VALUES (%s, %s, now(), now() + interval '1 day')
"""


def fill(url: str, *, users: int, games: int) -> None:
    """The users are `user0` and on. A server must have made the tables."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(_FILL.format(games=games, users=users).encode())
        connection.execute("VACUUM ANALYZE")  # or autovacuum would do it during a measurement


def sign_in(url: str, users: int) -> dict[str, str]:
    """A token for each user, by name. Hashing so many passwords would take minutes."""
    tokens = {f"user{number}": f"token{number}" for number in range(users)}
    rows = [(hash_token(token), id) for id, token in enumerate(tokens.values(), 100)]
    with psycopg.connect(url) as connection, connection.cursor() as cursor:
        cursor.executemany(_TOKEN, rows)
    return tokens
