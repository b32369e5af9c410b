"""What `POST /positions` says of a foul and of an unfinished opening."""

import pytest


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def judge(site, rule, moves, **setup):
    position = {"rule": rule, "setup": {"moves": moves.split(), **setup}}
    return (await site.post("/positions", position)).json()


async def test_a_last_move_that_is_a_foul_is_named(site):
    moves = "h8 h9 g8 g9 i7 f10 i6 j11 i8"
    assert (await judge(site, "renju", moves))["foul"] == "double-three"
    assert (await judge(site, "renju", f"{moves} a1"))["foul"] is None
    assert (await judge(site, "freestyle", moves))["foul"] is None


async def test_the_next_step_of_an_opening_is_given(site):
    view = await judge(site, "renju", "h8 h9 j10", opening={"name": "rif"})
    assert (view["in_opening"], view["next"]["seat"], view["next"]["actions"]) == (True, 1, ["choose_color"])
    assert not (await judge(site, "renju", "h8 h9 j10 g7 a1", opening={"name": "rif"}))["in_opening"]
