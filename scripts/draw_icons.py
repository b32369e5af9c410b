"""Redraw the web app's PNG icons from icon.svg. Run it with .venv/bin/python."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

WEB = Path(__file__).parents[1] / "client/web"

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for size in 192, 512:
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((WEB / "src/icon.svg").as_uri())
        page.screenshot(path=WEB / f"public/icon-{size}.png", omit_background=True)
