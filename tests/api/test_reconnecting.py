"""A crowd that comes back at once shares its queries, and each of them still gets their own answer."""

import asyncio
from itertools import pairwise

import pytest
from sqlalchemy import event
from websockets import InvalidStatus

from tests.support.player import Match
from wuzi.services.node.presence import GRACE
from wuzi.store.games import FEW_GAMES


async def queries_for(site, askers):
    """The answers, and how many queries they took."""
    queries, engine = [], site.database._engine.sync_engine

    def note(_connection, _cursor, statement, *_):
        queries.append(statement)

    event.listen(engine, "before_cursor_execute", note)
    answers = await asyncio.gather(*askers)
    event.remove(engine, "before_cursor_execute", note)
    return answers, len(queries)


async def test_a_crowd_takes_as_many_queries_as_one_player(site):
    matches = [await Match.between(await site.guest(), await site.guest(), "h8") for _ in range(4)]
    players = [(player.session, match.id) for match in matches for player in (match.black, match.white)]
    await site.restart(after=1000)
    services = site.services

    async def come_back(session, game):
        user = (await services.accounts.identify(session["token"])).user
        listed = [summary.id for summary in await services.games.unfinished_of(user.id)]
        inbox, view = await services.inboxes.of(user), await services.watching.view(game)
        return user.id, listed, inbox.items, view.id, len(await services.watching.events(game))

    _, for_one = await queries_for(site, [come_back(*players[0])])
    answers, for_all = await queries_for(site, [come_back(*player) for player in players])
    assert answers == [(session["user"]["id"], [game], [], game, 3) for session, game in players]
    assert 0 < for_all <= for_one


async def test_somebody_with_many_games_gets_them_all_beside_somebody_with_few(site):
    ada, bo, cy = [await site.user(name) for name in ("ada", "bo", "cy")]
    games = []
    for opponent in [cy, *[bo] * (FEW_GAMES + 1)]:
        site.time.jump(1)
        games.insert(0, (await Match.between(ada, opponent, clock={"days": 3})).id)
    lobbies = await asyncio.gather(*(player.ok("watch_lobby") for player in (ada, bo, cy)))
    listed = [[game["id"] for game in reply["lobby"]["games"]] for reply in lobbies]
    assert listed == [games, games[:-1], games[-1:]]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_handshake_with_a_flag_that_is_neither_true_nor_false_is_refused(site):
    with pytest.raises(InvalidStatus, match="403"):
        await site.connect((await site.post("/guests")).json(), query="?attend=perhaps")


async def turns_until(is_done):
    for turns in range(1000):
        if is_done():
            return turns
        await asyncio.sleep(0)
    raise AssertionError("It never happened.")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("settings", [{"rate_limits": False}])
async def test_sockets_end_as_fast_as_they_can_begin_and_not_all_in_one_turn(site):
    """Ten handshakes fit in a turn. If fewer ends did, a busy node would pile up dead sockets."""
    presence, gone = site.services.presence, set()
    guests = [await site.guest() for _ in range(100)]
    await asyncio.gather(*(guest.ok("ping") for guest in guests))
    for guest in guests:
        guest.socket.transport.abort()
    links = site._server.server_state.connections
    still_open = [len(links)]
    assert 10 <= await turns_until(lambda: still_open.append(len(links)) or presence.sockets == 0) < 30
    assert max(before - after for before, after in pairwise(still_open)) <= 20

    presence.listen(gone.add)
    await site.time.advance_without_waiting(GRACE)
    assert 10 <= await turns_until(lambda: gone >= {guest.id for guest in guests}) < 30
