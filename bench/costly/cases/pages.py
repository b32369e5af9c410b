"""The browser client's files, and the routes that take no input."""

import re
from pathlib import Path
from typing import Any

import wuzi
from costly.case import case
from costly.stage import Stage
from wuzi.api import web


@case()
async def pages(stage: Stage) -> None:
    assets = (Path(wuzi.__file__).parent / "web" / "assets").iterdir()
    largest = max(assets, key=lambda file: file.stat().st_size).name
    async with stage.measure("every page, and the largest asset"):
        for route in web.router.routes:
            path = getattr(route, "path", "")
            parts: dict[str, Any] = dict.fromkeys(re.findall(r"{(\w+)}", path), largest)
            await stage.call(f"GET {path}", page=True, **parts)
    async with stage.measure("an asset in 3,000 ranges"):
        ranges = ",".join(f"{at}-{at}" for at in range(0, 6000, 2))
        await stage.call("GET /assets/{name}", page=True, name=largest, headers={"Range": f"bytes={ranges}"})
    for path in "/openapi.json", "/catalog", "/healthz", "/readyz", "/metrics":
        async with stage.measure(path):
            await stage.call(f"GET {path}")
