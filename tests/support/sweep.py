"""Pressing every button of a screen, once and then twice, to see what it sends.

Buttons are found on the page, and so are those that a press brings up.
"""

import asyncio
import re
from collections.abc import Callable
from typing import NamedTuple

from tests.support.player import PATIENCE
from tests.support.scene import PASSWORD, Scene, new_name

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DEEPEST = 2
# A busy machine can stretch the 100 ms. Presses further apart than this are two presses, and are made again.
LONGEST_GAP = 350

SPY = """
if (location.protocol === "http:") {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    localStorage["wuzi.preferences"] = '{"engine": false, "sound": false}';
}
window.spy = {sent: [], presses: [], waiting: new Set(), lastBusy: performance.now()};
const done = id => { spy.waiting.delete(id); spy.lastBusy = performance.now(); };
addEventListener("pointerdown", ({target}) => spy.presses.push({
    at: performance.now(),
    isOnButton: !!spy.aim?.contains(target),
    isOnNothing: target.matches("body, dialog"),
}), true);
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
    const {type, id} = JSON.parse(text);
    spy.sent.push(type);
    spy.waiting.add(id);
    this.addEventListener("message", ({data}) => JSON.parse(data).id === id && done(id));
    this.addEventListener("close", () => done(id));
    send.call(this, text);
};
const fetch = window.fetch;
window.fetch = (url, init) => {
    const id = {};
    spy.sent.push(`${init?.method ?? "GET"} ${url}`);
    spy.waiting.add(id);
    return fetch(url, init).finally(() => done(id));
};
// Code that is fetched on demand, such as a dialog's.
new MutationObserver(changes => {
    for (const link of changes.flatMap(change => [...change.addedNodes])) {
        if (link.rel !== "modulepreload" || document.readyState === "loading") continue;
        spy.waiting.add(link);
        for (const end of ["load", "error"]) link.addEventListener(end, () => done(link));
    }
}).observe(document, {childList: true, subtree: true});
"""
IS_AT_REST = """() => spy.waiting.size === 0 && performance.now() - spy.lastBusy > 100
    && !document.documentElement.dataset.pressed && !document.querySelector(".loading, .offline")
    && !!document.querySelector("main > *")"""
# One button stands for a group that is meant to be pressed quickly, such as the list of moves.
BUTTONS = """[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button:enabled")]
    .filter(button => button.checkVisibility())
    .filter(button => [undefined, button]
        .includes(button.closest("[data-repeats]")?.querySelector("button")))"""
NAME = """(button => (button.closest("dialog") ? "dialog: " : "") + (button.ariaLabel ?? button.innerText))"""
# Screens send these by themselves, to keep what they show up to date.
READS = re.compile(
    r"ping|attend|(un)?watch.*|stop_.*|POST .*/(positions|explorer|view|transposing|search|guests)"
    r"|GET (?!.*/record\?format=(?!json)).*"
)


class Screen(NamedTuple):
    route: str
    set_up: Callable
    sends: set[str]
    skips: set[str]
    device: dict


def screen(route, *, sends, skips=(), device=None):
    """Mark a function that sets up a `Scene` and gives the path to open. `route` is as in the app's routes.

    `sends` names buttons that the sweep must find to send something, so that it cannot pass idly. `skips`
    names those that another screen's sweep covers, to save time.
    """
    return lambda set_up: Screen(route, set_up, sends, set(skips), device or {})


class _Outcome(NamedTuple):
    """`sent` has no ids or names. `is_fair` means the presses were quick, and the first hit its button."""

    sent: list[str]
    is_fair: bool
    last_hit_something: bool


class Sweep:
    def __init__(self, server, visitor, screen):
        self.server, self.visitor, self.page, self.set_up = server, visitor, visitor.page, screen.set_up
        # The language's button sends nothing, and would rename all the others.
        self.skips = {"中文", *screen.skips}
        # The header's menu is the same everywhere, so only a screen that asks for its button opens it.
        if "Sign out" not in screen.sends:
            self.skips.add("Menu")
        self.press_at = self.page.touchscreen.tap if screen.device else self.page.mouse.click

    async def run(self):
        """What one press sent and what two did, for each button that sends something."""
        async with Scene(self.server, self.visitor) as scene:
            await self.enter(scene)
            known = await self.names()
            # Looking has changed nothing, so this scene serves for the first button.
            first = await self.press_along(known[:1], presses=2) if known else None
        waiting, found = [[name] for name in known], {}
        for way in waiting:
            twice, brought_up = first if first and way is waiting[0] else await self.follow(way, presses=2)
            if twice.sent:
                once = (await self.follow(way, presses=1))[0] if twice.last_hit_something else twice
                found[way[-1]] = once.sent, twice.sent
            elif len(way) < DEEPEST:
                waiting += [[*way, name] for name in brought_up if name not in known]
                known += brought_up
        return found

    async def follow(self, way, presses):
        """From a new scene, press the buttons on the way once each, and the last one `presses` times."""
        for _ in range(10):
            async with Scene(self.server, self.visitor) as scene:
                await self.enter(scene)
                if result := await self.press_along(way, presses):
                    return result
        raise AssertionError("The machine is too busy to press twice quickly.")

    async def press_along(self, way, presses):
        """The outcome and the buttons that there are then, or None if a press was not fair."""
        if all([(await self.press(name, 1)).is_fair for name in way[:-1]]):
            outcome = await self.press(way[-1], presses)
            if outcome.is_fair:
                return outcome, await self.names()
        return None

    async def enter(self, scene):
        await self.page.goto("about:blank")
        await self.page.context.clear_cookies()
        await self.page.goto(await self.set_up(scene))
        await self.until("() => spy.sent.includes('watch_lobby')")
        await self.rest()

    async def until(self, function, argument=None):
        """Like `wait_for_function`, which would compile all of Playwright's script in every new page."""
        poll = f"""async argument => {{
            for (;;) {{
                const found = ({function})(argument);
                if (found) return found;
                await new Promise(requestAnimationFrame);
            }}
        }}"""
        return await asyncio.wait_for(self.page.evaluate(poll, argument), PATIENCE)

    async def rest(self):
        """Wait until nothing is on its way, and then fill in the forms, so that their buttons can send."""
        await self.until(IS_AT_REST)
        await self.page.evaluate(
            """([name, password]) => {
                for (const box of document.querySelectorAll("form:has(button) input, dialog textarea")) {
                    if (!box.checkVisibility()) continue;
                    if (box.value || !["text", "password", "textarea"].includes(box.type)) continue;
                    box.value = {text: name, password, textarea: "h8 i9"}[box.type];
                    box.dispatchEvent(new Event("input"));
                }
            }""",
            [new_name(), PASSWORD],
        )

    async def names(self):
        names = await self.page.evaluate(f"[...new Set({BUTTONS}.map({NAME}))]")
        return [name for name in names if name not in self.skips]

    async def press(self, name, presses):
        aim = f"""name => {{
            const button = {BUTTONS}.find(button => {NAME}(button) === name);
            if (!button) return;
            button.scrollIntoView({{block: "center"}});
            const {{x, y, width, height}} = button.getBoundingClientRect();
            Object.assign(spy, {{sent: [], presses: [], aim: button}});
            return [x + width / 2, y + height / 2];
        }}"""
        try:
            place = await self.until(aim, name)
        except TimeoutError:
            raise AssertionError(f"{name!r} is gone. There are {await self.names()}.") from None
        await self.press_at(*place)
        if presses == 2:
            await asyncio.sleep(0.1)
            await self.press_at(*place)
        await self.rest()
        sent, made = await self.page.evaluate("[spy.sent, spy.presses]")
        return _Outcome(
            sent=[request.split(" /")[0] for request in sent if not READS.fullmatch(request)],
            is_fair=made[0]["isOnButton"] and made[-1]["at"] - made[0]["at"] <= LONGEST_GAP,
            last_hit_something=not made[-1]["isOnNothing"],
        )
