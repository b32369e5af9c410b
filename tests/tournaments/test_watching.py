import csv

import pytest

from tests.support.player import Match
from tests.support.tournament import Event, on_both_databases, users
from wuzi.services.history.spreadsheets import as_text


async def test_a_watcher_is_sent_the_whole_and_then_what_changes(site):
    event = await Event.create(site, "ada bo", rounds=1)
    fan = await site.guest()
    await fan.ok("watch_tournament", tournament=event.id)
    await fan.ok("watch_wall", tournament=event.id)
    assert (await fan.until("tournament"))["tournament"] == await event.view()
    assert (await fan.until("wall"))["boards"] == []
    (board,) = await event.start()
    assert (await fan.until("tournament_changed"))["boards"] == [board]
    assert (await fan.until("wall"))["whole"]
    await (await event.match(board)).play("h8 i9")
    await site.time.advance(500)
    assert (await fan.until("wall"))["boards"][0]["moves"] == ["h8", "i9"]


async def test_the_wall_needs_no_sign_in_and_its_clocks_are_of_now(site):
    event, fan = await Event.create(site, "ada bo cy di", rounds=1), await site.guest()
    first, second = await event.start()
    await (await event.match(first)).play("h8 i9")
    await (await event.match(second)).play(Match.BLACK_WINS)
    await fan.ok("watch_wall", tournament=event.id)
    before = (await fan.until("wall"))["boards"][0]["clocks"]
    await site.time.advance(5000)
    running, over = (await site.get(f"{event.path}/wall"))["boards"]
    assert (running["running"], running["clocks"]) == (0, [before[0] - 5000, before[1]])
    assert (over["moves"], over["result"]["winner"]) == (Match.BLACK_WINS.split(), 0)


@on_both_databases
async def test_lists_show_coming_running_and_finished_events_page_by_page(site):
    (ada, bo), now = await users(site, "ada", "bo"), site.time.now()
    for name, starts_at in ("some day", None), ("later", now + 10**7), ("soon", now + 10**6):
        await Event.create(site, director=ada, name=name, starts_at=starts_at)
    await (await Event.create(site, director=ada, name="called off")).do("POST", "/end", {})
    for name in "over", "on":
        event = await Event.create(site, director=ada, name=name, rounds=1, over_the_board=True)
        await event.do("POST", "/players", {"names": [ada.name, bo.name]})
        await event.start()
        if name == "over":
            await event.set_result(1, 1, 1, 0)

    async def names(**query):
        page = await site.get("/tournaments", limit=1, **query)
        rest = await names(**query | {"cursor": page["next_cursor"]}) if page["next_cursor"] else []
        return [item["name"] for item in page["items"]] + rest

    assert await names(status="open") == ["soon", "later", "some day"]
    assert (await names(status="running"), await names(status="finished")) == (["on"], ["over"])
    assert len(set(await names())) == 6


@pytest.mark.slow
async def test_the_crosstable_and_every_tie_break_in_the_directors_order(site):
    event = await Event.create(
        site, "ada bo cy", format="round_robin", tiebreaks=["wins", "sonneborn_berger"]
    )
    for _ in range(3):
        await event.start()
        await event.play_round()
    page = await site.get(f"{event.path}/crosstable", limit=2)
    rows = page["items"] + (await site.get(f"{event.path}/crosstable", cursor=page["next_cursor"]))["items"]
    assert [list(row["tiebreaks"].items()) for row in rows[:2]] == [
        [("wins", 2), ("sonneborn_berger", 1)],
        [("wins", 1), ("sonneborn_berger", 0)],
    ]
    names = {row["id"]: row["name"] for row in rows} | {None: "bye"}
    assert [{names[cell["opponent"]]: cell["score"] for cell in row["cells"]} for row in rows] == [
        {"bo": 1, "cy": 1, "bye": 0},
        {"ada": 0, "cy": 1, "bye": 0},
        {"ada": 0, "bo": 0, "bye": 0},
    ]


@on_both_databases
async def test_the_chat_respects_blocks_mutes_and_the_director(site):
    event = await Event.create(site, "ada bo cy")
    ada, bo, cy = event.players.values()
    await site.http.put("/api/v1/me/blocks/ada", headers=bo.headers)
    for player in bo, cy:
        await player.ok("watch_tournament", tournament=event.id)
    await ada.ok("tournament_chat", tournament=event.id, text="加油")
    await site.time.advance(0)
    assert [[said["line"]["text"] for said in await each.pushed("tournament_chat")] for each in (bo, cy)] == [
        [],
        ["加油"],
    ]
    await ada.ok("watch_tournament", tournament=event.id)
    assert [line["name"] for line in (await ada.until("tournament_chat_lines"))["lines"]] == ["ada"]

    await site.sql("UPDATE users SET muted = true WHERE name = 'ada'")
    await event.do("DELETE", "/players/bo")
    assert await ada.error("tournament_chat", tournament=event.id, text="hi") == "muted"
    assert await bo.error("tournament_chat", tournament=event.id, text="hi") == "chat_closed"
    await event.do("PATCH", "", {"chat": False})
    assert await cy.error("tournament_chat", tournament=event.id, text="hi") == "chat_closed"
    await event.director.ok("tournament_chat", tournament=event.id, text="Quiet, please")


async def test_the_standings_as_csv_and_the_games_as_sgf(site):
    event = await Event.create(
        site, "棋圣 007 Mar-1 bo", name='春季"赛]/..', rounds=1, wait=10, openings=["D4"]
    )
    played, _ = await event.start()
    await event.win(played, "棋圣")
    await site.time.advance(10_000)

    response = await site.http.get(f"/api/v1{event.path}/standings.csv")
    assert response.headers["content-type"].startswith("text/csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(response.content.decode("utf-8-sig").splitlines())
    assert header == ["rank", "name", "score", *(await event.view())["tiebreaks"], "rating", "status"]
    assert {row[1]: row[2] for row in rows} == {"棋圣": "1", "bo": "1", "'007": "0", "'Mar-1": "0"}

    sgf = (await site.http.get(f"/api/v1{event.path}/record")).content
    (record,) = (await site.http.post("/api/v1/records", content=sgf)).json()["games"]
    assert (record["black"], record["white"], record["event"]) == ("棋圣", "Mar-1", '春季"赛]/.. (1.1)')


@pytest.mark.parametrize("name", ["=1+1", "+1", "-ada", "@ada", "＝1", "1e5", "true", "SEPT2", "3月1"])
def test_a_name_that_a_spreadsheet_would_read_as_something_else_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"
