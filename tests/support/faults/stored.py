"""What is in the database after a run with faults, compared with what the witnesses were told.

It reads the tables by itself and counts again, so that it does not share a mistake with `wuzi db check`.
"""

from collections import Counter, defaultdict
from itertools import pairwise

import psycopg
from psycopg.rows import namedtuple_row

from tests.support.slow import DAY

FAIR = "five", "resignation"


class Stored:
    def __init__(self, url):
        self._url = url
        self.games = {game.id: game for game in self._rows("SELECT * FROM games")}
        self.logs = defaultdict(list)
        for id, seq, event in self._rows("SELECT game_id, seq, event FROM game_events ORDER BY game_id, seq"):
            self.logs[id].append(event)
            assert seq == len(self.logs[id])

    def _rows(self, query, *values):
        with psycopg.connect(self._url, row_factory=namedtuple_row) as database:
            return database.execute(query, values).fetchall()

    def check_games(self, witnesses):
        """Gives how many of their games have ended."""
        points = {id: [it["point"] for it in log if it["kind"] == "moved"] for id, log in self.logs.items()}
        assert [(id, n) for id, n, point in witnesses.acknowledged if points[id][n : n + 1] != [point]] == []
        assert witnesses.started - self.games.keys() == set()
        for id, seq, told in witnesses.shown:
            game = self.games[id]
            assert told["event"] == self.logs[id][seq - 1]
            if told["event"]["kind"] == "ended":
                assert told["event"]["result"] == {"winner": game.winner, "reason": game.reason}
                assert told["rating_changes"] == [game.seat0_rating_change, game.seat1_rating_change]
        users = {client.user.id for client in witnesses.clients}
        reasons = Counter(game.reason for game in self.games.values() if game.seat0_user_id in users)
        # Nobody was judged to have run out of time, to have left, or not to have come.
        assert reasons.keys() - {None, *FAIR} == set()
        print(f"{witnesses.name}: {len(witnesses.acknowledged)} moves acknowledged, results {dict(reasons)}")
        return sum(reasons[reason] for reason in FAIR)

    def check_tournaments(self, series, rounds):
        """Every one of the series has been played to its end. Gives how many there were."""
        ids, users = list(series.final_standings), {client.user.id for client in series.clients}
        entrants = self._rows("SELECT * FROM tournament_entrants WHERE tournament_id = ANY(%s)", ids)
        assert {(it.tournament_id, it.user_id) for it in entrants} == series.entries
        boards = self._rows("SELECT * FROM tournament_boards WHERE tournament_id = ANY(%s)", ids)
        assert series.pairings <= {(*_place(it), *_users(it), it.game_id) for it in boards}
        assert series.results <= {(*_place(it), it.seat0_score, it.seat1_score) for it in boards}
        played = [game.id for game in self.games.values() if game.seat0_user_id in users]
        assert sorted(it.game_id for it in boards if it.game_id) == sorted(played)
        for id, shown in series.final_standings.items():
            scores = self._check_boards(id, [it for it in boards if it.tournament_id == id], users, rounds)
            assert {row.id: row.score for row in shown} == scores
            stored = {it.user_id: (it.rank, it.score) for it in entrants if it.tournament_id == id}
            assert stored == {row.id: (row.rank, row.score) for row in shown}
            assert [row.score for row in shown] == sorted(scores.values(), reverse=True)
        print(f"{series.name}: {len(ids)} tournaments of {rounds} rounds")
        return len(ids)

    def _check_boards(self, id, boards, users, rounds):
        """Gives each player's score, counted from the games."""
        ((format, is_slow),) = self._rows("SELECT format, clock_days > 0 FROM tournaments WHERE id = %s", id)
        log = self._rows("SELECT kind, round FROM tournament_log WHERE tournament_id = %s ORDER BY id", id)
        started = [line.round for line in log if line.kind in ("started", "round_started")]
        assert started == ([None] if is_slow else list(range(1, rounds + 1)))  # slow rounds start together
        assert [line.kind for line in log].count("finished") == 1
        seated = Counter((board.round, user) for board in boards for user in _users(board) if user)
        assert seated == {(round, user): 1 for round in range(1, rounds + 1) for user in users}
        assert len({frozenset(_users(board)) for board in boards}) == len(boards)
        scores = dict.fromkeys(users, 0)
        for board in boards:
            if game := self.games.get(board.game_id):
                assert (_users(game), board.outcome) == (_users(board), "played")
                assert (board.seat0_score, board.seat1_score) == (1 - game.winner, game.winner)
                scores[_users(game)[game.winner]] += 1
            else:
                assert board.outcome == "bye"
                scores[board.seat0_user_id] += format == "swiss"
        return scores

    def check_ratings(self):
        """Each rating is 1500 and the changes of that player's games, each counted once."""
        for prefix in "", "slow_":
            changes, totals = [], defaultdict(lambda: [1500, 0, 0])
            for game in self.games.values():
                if game.winner is not None and bool(game.clock_days) == bool(prefix):
                    for seat, change in enumerate([game.seat0_rating_change, game.seat1_rating_change]):
                        user = _users(game)[seat]
                        changes.append((game.id, user, change))
                        totals[user][0] += change
                        totals[user][1 if seat == game.winner else 2] += 1
            history = self._rows(f"SELECT game_id, user_id, change FROM {prefix}rating_history")
            assert sorted(history) == sorted(changes)
            ratings = self._rows(f"SELECT * FROM {prefix}ratings")
            assert {it.user_id: [round(it.rating), it.wins, it.losses] for it in ratings} == totals

    def check_slow_games(self, stops):
        """`stops` are the spans of time, too long to go unnoticed, in which the database was not running."""
        outages = self._rows(
            "SELECT (1000 * extract(epoch FROM began_at))::bigint AS began,"
            " (1000 * extract(epoch FROM ended_at))::bigint AS ended, total FROM outages ORDER BY 1"
        )
        assert all(earlier.ended <= later.began for earlier, later in pairwise(outages))
        assert outages[-1].total == sum(it.ended - it.began for it in outages)
        for down, up in stops:
            assert any(it.began <= down and up <= it.ended for it in outages)
        turns = {turn.game_id: turn for turn in self._rows("SELECT * FROM turns")}
        slow = [game for game in self.games.values() if game.clock_days]
        assert turns.keys() == {game.id for game in slow if game.reason is None}
        for game in slow:
            log = self.logs[game.id]
            deadline = _deadline(log, stops, outages)
            if game.reason == "timeout":
                assert log[-1]["at"] >= deadline
            elif game.reason is None:
                owed = sum(it.ended - it.began for it in outages if it.ended > log[-1]["at"])
                assert turns[game.id].due + outages[-1].total == deadline + owed
                assert turns[game.id].seat == sum(event["kind"] == "moved" for event in log) % 2
        print(f"{len(outages)} outages gave slow games {outages[-1].total / 1000:.1f} s")


def _deadline(log, stops, outages):
    """As of the last event. On the way, each outage must have been refunded, and only once."""
    deadline = log[0]["at"] + DAY
    for before, event in pairwise(log):
        if event["kind"] == "offered":  # in an expiring game, whatever comes before that is backdated
            continue
        least = sum(up - down for down, up in stops if before["at"] <= down and up <= event["at"])
        most = sum(it.ended - it.began for it in outages if before["at"] < it.ended <= event["at"])
        assert least <= event.get("refund", 0) <= most, (before, event)
        deadline = event["at"] + DAY if event["kind"] == "moved" else deadline + event.get("refund", 0)
    return deadline


def _users(row):
    return row.seat0_user_id, row.seat1_user_id


def _place(board):
    return board.tournament_id, board.round, board.number
