"""What a large tournament costs the browser that watches it: python bench/tournament_page.py"""

import asyncio
import json
import random
import shutil
import sys
import tempfile
from contextlib import AsyncExitStack
from itertools import count, cycle
from typing import Any

import httpx
from playwright.async_api import Page, async_playwright
from websockets.asyncio.client import ClientConnection, connect

from load import servers

PLAYERS, STONES = 500, 20
SECONDS, MOVES_PER_SECOND, MOVES_PER_RESULT = 10, 100, 25
SCREENS = {
    "Standings": "",
    "Boards": "?show=boards",
    "Boards, scrolling": "?show=boards",
    "Projector": "/projector",
}
# Every other column, in which a five by chance is rare.
POINTS = [f"{column}{row}" for column in "acegikmo" for row in range(1, 16)]


async def ask(socket: ClientConnection, **request: Any) -> Any:
    await socket.send(json.dumps({"id": 1, **request}))
    while (reply := json.loads(await socket.recv())).get("id") != 1:
        pass
    return reply


class Game:
    def __init__(self, id: str, seats: list[ClientConnection]) -> None:
        self._id, self._seats, self._plies = id, seats, count()
        self._points = random.Random(id).sample(POINTS, len(POINTS))

    async def move(self) -> None:
        ply = next(self._plies)
        await ask(self._seats[ply % 2], type="move", game=self._id, version=ply, point=self._points[ply])

    async def resign(self) -> None:
        await ask(self._seats[0], type="resign", game=self._id)


async def start_round(http: httpx.AsyncClient, stack: AsyncExitStack) -> tuple[str, list[Game]]:
    async def post(path: str, session: Any = None, **body: Any) -> Any:
        headers = {"Authorization": f"Bearer {session['token']}"} if session else {}
        http.cookies.clear()
        return (await http.post(path, json=body, headers=headers)).raise_for_status().json()

    director = await post("/users", name="director", password="correct horse")
    settings = {"clock": {"initial": 3600, "increment": 0}}
    path = (
        "/tournaments/"
        + (await post("/tournaments", director, name="Large", settings=settings, wait=3600))["id"]
    )
    sockets, address = {}, f"{http.base_url}ws".replace("http", "ws", 1)
    for _ in range(PLAYERS):
        guest = await post("/guests")
        headers = {"Authorization": f"Bearer {guest['token']}"}
        opening = connect(address, additional_headers=headers, proxy=None, max_queue=None, ping_interval=None)
        sockets[guest["user"]["name"]] = await stack.enter_async_context(opening)
    await post(f"{path}/players", director, names=list(sockets))
    boards = (await post(f"{path}/start", director))["boards"]
    games = [Game(board["game"], [sockets[name] for name in board["players"]]) for board in boards]
    for _ in range(STONES):
        await asyncio.gather(*(game.move() for game in games))
    return path, games


async def measure(page: Page, games: list[Game], *, scrolls: bool) -> str:
    """The page's own processor time, which other work on the machine disturbs least."""
    tools, loop = await page.context.new_cdp_session(page), asyncio.get_running_loop()
    await tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def busy() -> float:
        metrics = (await tools.send("Performance.getMetrics"))["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    if scrolls:
        await page.evaluate("(function step() { scrollBy(0, 15); requestAnimationFrame(step); })()")
    turns, began, before = cycle(list(games)), loop.time(), await busy()
    for second in range(1, SECONDS + 1):
        await asyncio.gather(*(next(turns).move() for _ in range(MOVES_PER_SECOND)))
        for _ in range(MOVES_PER_SECOND // MOVES_PER_RESULT):
            await games.pop().resign()
        await asyncio.sleep(began + second - loop.time())
    spent, seconds, moves = 1000 * (await busy() - before), loop.time() - began, SECONDS * MOVES_PER_SECOND
    elements = await page.evaluate("document.querySelectorAll('*').length")
    return (
        f"{spent / seconds:4.0f} ms a second, {elements:5} elements, at {moves / seconds:.0f} moves a second"
    )


async def main() -> None:
    chromium = (
        shutil.which("chromium-headless-shell") or shutil.which("chromium") or sys.exit("Install Chromium.")
    )
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = await stack.enter_async_context(servers.wuzi_on(f"sqlite:///{folder}/wuzi.db"))
        site = f"http://127.0.0.1:{server.port}"
        http = httpx.AsyncClient(base_url=f"{site}/api/v1", trust_env=False, timeout=120)
        path, games = await start_round(await stack.enter_async_context(http), stack)
        playwright = await stack.enter_async_context(async_playwright())
        browser = await playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = await browser.new_page(viewport={"width": 1920, "height": 1080})
        for name, part in SCREENS.items():
            await page.goto(f"{site}{path}{part}")
            await page.wait_for_selector(".tile .stone" if part else ".standings")
            print(f"{name:18} {await measure(page, games, scrolls='scrolling' in name)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
