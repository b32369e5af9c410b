"""A screen, checked by axe-core and for overflow. WUZI_TEST_SCREENSHOTS names a folder for pictures."""

import os
from itertools import product

from playwright.async_api import expect

from tests.support.machine import ROOT

AXE = ROOT / "client/web/node_modules/axe-core/axe.min.js"
PICTURES = os.environ.get("WUZI_TEST_SCREENSHOTS")
SIZES = {
    "desktop": {"width": 1366, "height": 720},
    "phone": {"width": 360, "height": 640},
    "sideways": {"width": 844, "height": 390},
}
LOOKS = [("desktop", "light", "en"), ("phone", "dark", "zh-CN"), ("sideways", "light", "zh-CN")]
if PICTURES:
    LOOKS = list(product(SIZES, ("light", "dark"), ("en", "zh-CN")))

# A rule's impact is that of all its findings, so one whose findings would be dropped need not run.
FIND_VIOLATIONS = """async () => {
    const isSlight = ({impact}) => ["minor", "moderate"].includes(impact);
    const rules = Object.fromEntries(axe._audit.rules.filter(isSlight).map(({id}) => [id, {enabled: false}]));
    return (await axe.run({resultTypes: ["violations"], rules})).violations
        .filter(found => !isSlight(found))
        .map(found => `${found.id}: ${found.nodes[0].html.slice(0, 120)}`);
}"""


async def inspect(visitor, screen):
    page = visitor.page
    await expect(page.locator(".loading")).to_have_count(0)
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))

    async def take_on(size, theme, language):
        await page.set_viewport_size(SIZES[size])
        await page.emulate_media(color_scheme=theme)
        if await page.locator("html").get_attribute("lang") != language:
            await page.locator(".top .language").first.dispatch_event("click")
            await expect(page.locator("html")).to_have_attribute("lang", language)

    for look in LOOKS:
        await take_on(*look)
        if PICTURES:
            await page.screenshot(path=f"{PICTURES}/{screen}-{'-'.join(look)}.png")
        if look in (("desktop", "light", "en"), ("phone", "dark", "zh-CN")):
            assert await page.evaluate(FIND_VIOLATIONS) == [], (screen, look)
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (screen, look)
    await take_on(*LOOKS[0])
