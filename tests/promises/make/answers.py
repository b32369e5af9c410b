"""What the release says about its own database, before and after its unfinished games are played on."""

from typing import get_args

from tests.promises.make.table import Table
from wuzi.rules import Event, Opening, Reason, Rule


async def record(release, visit, club, views):
    async def write(name, questions):
        entries = [question | {"answer": await visit.ask(question)} for question in questions]
        release.write(f"answers_{name}", entries)
        return [entry["answer"] for entry in entries]

    ids = [table.id for table in club.games.values()]
    games = await write("games", [{"get": f"/games/{id}"} for id in ids])
    logs = await write("logs", [{"get": f"/games/{id}/events"} for id in ids])
    _check_coverage(games, logs)
    names = sorted({player["name"] for game in games for player in game["players"]})
    await write("ratings", _ratings(names))
    filters = "limit=200", "player=ada&rule=renju&outcome=won", "player=bo&opponent=muted&rated=true"
    await write("history", [{"get": f"/games?{query}"} for query in filters])
    await write("views", [{"view": view} for view in views])
    chat = {"type": "watch_chat", "game": club.games["offers and chat"].id}
    await write(
        "users",
        [
            *({"as": name, "get": "/me"} for name in club.tokens),
            {"as": "ada", "get": "/me/bots"},
            {"as": "Zoë", "get": "/me/blocks"},
            *({"get": f"/seeks/{id}"} for id in club.seeks.values()),
            *({"as": name, "send": chat} for name in ("Zoë", "ada")),
            {"as": "muted", "send": chat | {"type": "chat", "text": "May I speak?"}},
            {"as": "muted", "send": {"type": "seek", "opponent": {"kind": "user", "name": "Zoë"}}},
            *({"as": name, "send": {"type": "watch_lobby"}} for name in ("ada", "bo")),
        ],
    )
    request = {"type": "review", "game": club.games["opening free"].id}
    (review,) = await write("reviews", [{"as": club.guest, "send": request}])
    assert "moves" in review, review  # the computer is off, so this is the stored one


async def record_playing_on(release, visit, club):
    """Clocks are left out of the answers, since they allow for the lag that the server really measures."""
    entries = []

    async def ask(question):
        entries.append(question | {"answer": await visit.ask(question)})
        assert "refused" not in entries[-1]["answer"], entries[-1]

    async def send(name, type, **fields):
        await ask({"as": name, "send": {"type": type, **fields}})

    tables = {
        label.removeprefix("unfinished: "): Table(visit.site, send, table.id)
        for label, table in club.games.items()
        if label.startswith("unfinished")
    }
    await tables["open offers"].by(1, "answer", kind="undo", accept=True)
    await tables["a foul to claim"].act("claim_foul")
    await tables["the computer is to move"].by(0, "resign")
    for name in "Zoë", "convert":  # a timed game starts only while its owner is online
        await send(name, "ping")
    for label, id in club.seeks.items():
        await send("bo", "accept", seek=id)
        tables[label] = Table(visit.site, send, id)
    await tables["link"].by(0, "resign")
    await send("bo", "answer", game=club.games["opening swap"].id, kind="rematch", accept=False)

    for table in tables.values():
        if (await table.view())["result"] is None:
            await table.finish()
        game = await table.view()
        kept = {name: game[name] for name in ("moves", "stones", "players", "result", "winning_line")}
        entries.append({"get": f"/games/{table.id}", "answer": kept})
    for question in _ratings(["ada", "bo", "Zoë", "五子王"]):
        await ask(question)
    await ask({"view": "live_games"})
    assert entries[-1]["answer"] == []
    release.write("playing_on", entries)


def _ratings(names):
    paths = [
        *(f"/users/{name}" for name in names),
        *(f"/users/{name}/ratings/{rule}" for name in names for rule in Rule),
        *(f"/leaderboards/{rule}?bots={bots}" for rule in Rule for bots in ("false", "true")),
        *(f"/users/{name}/against/bo" for name in names),
    ]
    return [{"get": path} for path in paths]


def _check_coverage(games, logs):
    """A release that has added a rule, an opening or the like needs a game with it in club.py."""
    found = {
        *(game["settings"][name] for game in games for name in ("rule", "opening", "fouls")),
        *(game["result"]["reason"] for game in games if game["result"]),
        *(event["kind"] for log in logs for event in log["items"]),
    }
    kinds = [kind.__dataclass_fields__["kind"].default for kind in get_args(Event)]
    missing = {*Rule, *Opening, "refuse", "lose", "claim", *get_args(Reason), *kinds} - found
    assert not missing, f"No game has {missing}."
