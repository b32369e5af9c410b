"""A released database's games are found by position, and by the name of their opening."""

import pytest

from tests.promises.reopening import restore
from tests.support.site import Site


@pytest.mark.slow
async def test_released_games_are_in_the_explorer_and_have_their_openings(release, tmp_path):
    site = Site(restore(release, tmp_path / "released.db"))
    await site.start()
    try:
        games = (await site.get("/games", limit=200))["items"]
        names = {game["opening_name"] for game in games} - {None}
        assert len(names) > 1
        for name in names:
            named = (await site.get("/games", opening_name=name, limit=200))["items"]
            assert named == [game for game in games if game["opening_name"] == name]

        await site.time.advance(1500)
        counted = 0
        for game in games:
            settings, players = game["settings"], game["players"]
            start = {name: (settings["setup"] or {}).get(name) for name in ("black", "white", "first")}
            setup = {name: value for name, value in start.items() if value} | {"moves": game["moves"]}
            query = {"rule": settings["rule"], "size": settings["size"], "setup": setup, "limit": 100}
            counts = (
                len(
                    {player["id"] for player in players if not (player["computer_level"] or player["engine"])}
                )
                == 2
                and game["result"]["reason"] not in ("aborted", "abandoned")
                and not game["voided"]
            )
            found = (await site.post("/explorer", query)).json()["games"]
            assert (game["id"] in [each["id"] for each in found]) == counts, game
            counted += counts
        assert 5 < counted < len(games)
    finally:
        await site.stop()
