"""Retake the README's pictures. Run it with .venv/bin/python after scripts/test has set things up."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

DOCS = Path(__file__).parents[1] / "docs"
MOVES = "h8 i9 i7 g9 h9 h7 j8 i8 k7 j7 k6 g8 f9 j6 g10 i10 i11 h11"


def arrive(browser: Browser, url: str, name: str) -> Page:
    page = browser.new_context(base_url=url, viewport={"width": 1160, "height": 720}).new_page()
    page.request.post("/api/v1/users", data={"name": name, "password": "only a picture"})
    page.goto("/")
    page.get_by_role("button", name="Custom").click()
    for choice in "Custom rules", "Renju", "Rated", "5+3":
        page.get_by_role("radio", name=choice, exact=True).check()
    page.get_by_role("button", name="Find an opponent").click()
    return page


def place(page: Page, point: str) -> None:
    page.locator(".board.placing").wait_for()
    box = page.evaluate("document.querySelector('.board .edge').getBoundingClientRect().toJSON()")
    step = box["width"] / 14
    page.mouse.click(box["x"] + step * (ord(point[0]) - ord("a")), box["y"] + step * (15 - int(point[1:])))


def photograph_home(browser: Browser, url: str) -> None:
    page = browser.new_context(base_url=url, viewport={"width": 1280, "height": 600}).new_page()
    page.goto("/")
    for part in ".daily .placing", ".featured .to-move":
        page.locator(part).wait_for()
    page.screenshot(path=DOCS / "home.jpg", quality=88)


def photograph(url: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [arrive(browser, url, name) for name in ("sente", "后手")]
        pages.sort(key=lambda page: page.locator(".near .disc").get_attribute("aria-label") or "")
        for ply, point in enumerate(MOVES.split()):
            place(pages[ply % 2], point)
        photograph_home(browser, url)
        desktop, phone = pages
        phone.get_by_role("button", name="Undo").click()
        desktop.get_by_role("button", name="Accept").wait_for()
        desktop.screenshot(path=DOCS / "game.jpg", quality=88)

        desktop.get_by_role("button", name="Accept").click()
        phone.get_by_label("Numbers").check()
        phone.locator(".top .language").first.dispatch_event("click")
        phone.get_by_text("轮到你了").wait_for()
        phone.emulate_media(color_scheme="dark")
        phone.set_viewport_size({"width": 390, "height": 720})
        phone.evaluate("scrollTo(0, 0)")
        phone.screenshot(path=DOCS / "phone.jpg", quality=88)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "wuzi",
            "serve",
            "--port",
            "0",
            "--database-url",
            f"sqlite:///{folder}/db",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                photograph(next(word for word in server.stdout.readline().split() if word.startswith("http")))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
