"""A client knows its own seats and seeks by its user's id, or by name on a server that sends no ids."""

from tests.client.other_release import each_object, other_release
from tests.client.test_bot import online
from tests.support.site import PASSWORD
from wuzi.rules import Settings
from wuzi_client import Client, Opponent

UNTIMED = Settings(clock=None)


async def token_of(site, name):
    return (await site.register(name)).json()["token"]


async def rename(site, *pairs):
    """As an operator does it. The restart makes every client fetch its games again, with the new names."""
    for old, new in pairs:
        await site.sql(
            f"INSERT INTO commands (command, target, argument) VALUES ('rename', '{old}', '{new}')"
        )
    while await site.sql("SELECT 1 FROM commands WHERE outcome IS NULL"):
        await site.time.advance(1000)
    await site.restart()


async def test_players_who_exchange_names_keep_their_seats_seeks_and_challenges(site):
    async with (
        Client(site.url, await token_of(site, "ada")) as ada,
        Client(site.url, await token_of(site, "bo")) as bo,
    ):
        white = await bo.accept(await ada.seek(UNTIMED, Opponent("link"), seat=0))
        black = await ada.watch(white.id)
        await black.move("h8")
        await rename(site, ("ada", "spare"), ("bo", "ada"), ("spare", "bo"))
        for client in ada, bo:
            await client.watch(white.id)
        assert [player.name for player in black.view.players] == ["bo", "ada"]
        assert (black.seats, white.seats, white.is_my_turn) == ([0], [1], True)
        await white.move("a1")
        assert await black.my_turn()

        await ada.seek(UNTIMED, Opponent("user", name="ada"))
        (seek,) = await bo.until(lambda: bo.lobby.seeks)
        await ada.until(lambda: ada.lobby.seeks)
        assert (ada.own_seeks, ada.challenges, bo.own_seeks, bo.challenges) == ([seek], [], [], [seek])


async def test_a_guest_who_registers_in_mid_game_keeps_the_seat(site):
    async with Client(site.url) as guest, Client(site.url) as other:
        game = await guest.accept(await other.seek(UNTIMED, Opponent("link"), seat=1))
        await guest.rest.register("ada", PASSWORD)
        await site.restart()
        await guest.watch(game.id)
        assert (game.view.players[0].name, game.seats) == ("ada", [0])
        assert await game.my_turn()
        await game.move("h8")


async def test_a_renamed_bot_plays_on_and_accepts_challenges(site):
    async with Client(site.url, await token_of(site, "ada")) as ada:
        token = (await ada.rest.create_bot("mine")).token
        async with online(site, "greedy", token):
            game = await ada.play(UNTIMED, Opponent("user", name="mine"), seat=0)
            await rename(site, ("mine", "yours"))
            await game.move("h8")
            assert await game.my_turn()
            second = await ada.play(UNTIMED, Opponent("user", name="yours"), seat=1)
            assert await second.my_turn()


async def test_names_decide_on_a_server_that_sends_no_ids(site):
    def without_ids(value):
        new_fields = {"opponent_id", "user_id", *(["id"] if "guest" in value else [])}
        return {key: item for key, item in value.items() if key not in new_fields}

    async with (
        other_release(site, each_object(without_ids)) as released,
        Client(released.url, await token_of(site, "ada")) as ada,
        Client(released.url, await token_of(site, "bo")) as bo,
    ):
        assert ada.user.id == bo.user.id == 0
        await ada.seek(UNTIMED, Opponent("user", name="bo"), seat=1)
        (seek,) = await bo.until(lambda: bo.lobby.seeks)
        await ada.until(lambda: ada.lobby.seeks)
        assert (ada.own_seeks, ada.challenges, bo.own_seeks, bo.challenges) == ([seek], [], [], [seek])
        assert ((await bo.accept(seek.id)).seats, (await ada.watch(seek.id)).seats) == ([0], [1])
