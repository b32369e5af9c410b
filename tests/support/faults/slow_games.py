"""Slow games in which nobody moves, so that only outages change their deadlines."""

import time

import psycopg
from psycopg.sql import SQL

from tests.support.faults.witnesses import new_client
from tests.support.slow import DAY
from wuzi.rules import DaysPerMove, Settings
from wuzi_client import Opponent

SLOW = Settings(rated=True, clock=DaysPerMove(1))

# No clock is shorter than a day, so a game that is about to run out is a copy with an earlier start. Its
# last event, an offer, is of this moment, or it would be owed the outages so far.
_COPY = """
CREATE TEMPORARY TABLE game AS SELECT * FROM games WHERE id = {source};
UPDATE game SET id = {id}, started_at = started_at - {earlier} * interval '1 ms';
INSERT INTO games SELECT * FROM game;
INSERT INTO game_events (game_id, seq, event)
    SELECT {id}, seq, event || jsonb_build_object(
        'at', CASE event->>'kind' WHEN 'offered' THEN {now} ELSE (event->'at')::bigint - {earlier} END)
    FROM game_events WHERE game_id = {source} AND event->>'kind' <> 'resumed';
INSERT INTO turns (game_id, seat, began_at, offer, due, position_key, fingerprint, guarded)
    SELECT {id}, seat, began_at - {earlier} * interval '1 ms', offer,
           {deadline} - (SELECT coalesce(max(total), 0) FROM outages), position_key, fingerprint, guarded
    FROM turns WHERE game_id = {source};
"""


def now():
    return round(1000 * time.time())


class RestingGames:
    """One game has its whole day. `expiring` are copies of it whose time runs out during the test."""

    def __init__(self, url):
        self._url = url
        self.expiring = []

    async def start(self, address):
        async with await new_client(address, "ada") as ada, await new_client(address, "bo") as bo:
            game = await bo.accept(await ada.seek(SLOW, Opponent("user", name="bo")))
            both = game, await ada.watch(game.id)
            first, second = sorted(both, key=lambda game: game.seats)
            await first.move("h8")
            await second.my_turn()
            await second.move("h9")
            await second.offer("draw")
            self.id = game.id
            self._turn_began = [event.at for event in await second.events() if event.kind == "moved"][-1]

    def add_expiring(self, milliseconds):
        id, at = f"expiring{len(self.expiring)}", now()
        deadline = at + milliseconds
        values = {"earlier": self._turn_began + DAY - deadline, "deadline": deadline, "now": at}
        with psycopg.connect(self._url) as database:
            database.execute(SQL(_COPY).format(id=id, source=self.id, **values))
        self.expiring.append(id)
