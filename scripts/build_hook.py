"""Puts the built browser client, the migrations, and the files that both clients use into the wheel."""

import runpy
from functools import cached_property
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SHARED = "locales/en", "locales/zh-CN", "web/src/learn/diagrams.json", "web/src/icon.svg"


class BuildHook(BuildHookInterface[Any]):
    @cached_property
    def _web_client(self) -> dict[str, Any]:
        return runpy.run_path(str(Path(self.root, "scripts/web_client.py")))

    def dependencies(self) -> list[str]:
        return [] if self._web_client["has_node"]() else [self._web_client["NODE_WHEEL"]]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._web_client["build"]()
        if version != "editable":  # an editable install reads the checkout's own files
            build_data["force_include"]["migrations"] = "wuzi/migrations"
            for path in SHARED:
                build_data["force_include"][f"client/{path}"] = f"wuzi_client/shared/{Path(path).name}"
