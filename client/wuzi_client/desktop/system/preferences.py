"""What is remembered from one launch to the next."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from wuzi_client.desktop.lobby.options import GameOptions
from wuzi_client.desktop.system.files import change_entries, read_entries

logger = logging.getLogger(__name__)


class Preferences(BaseModel):
    """With no `server` the window runs its own. With no `language` it follows the system's."""

    model_config = ConfigDict(frozen=True)

    server: str | None = None
    known_servers: tuple[str, ...] = ()
    language: Literal["en", "zh-CN"] | None = None
    theme: Literal["system", "light", "dark"] = "system"
    sound: bool = True
    numbers: bool = False
    coordinates: bool = True
    chat: bool = True
    geometry: str = ""
    recent_files: tuple[str, ...] = ()
    engines: dict[str, str] = {}
    # Stored files know this entry by its released name.
    game_options: GameOptions = Field(GameOptions(), alias="wishes")


class PreferenceFile:
    """The file is read once at the start, and written on a background thread."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer = ThreadPoolExecutor(1)
        valid = {}
        for name, value in read_entries(path).items():
            with suppress(ValidationError):  # A damaged entry is dropped, and the others are kept.
                Preferences.model_validate({name: value})
                valid[name] = value
        self.current = Preferences.model_validate(valid)

    def change(self, **changes: object) -> None:
        self.current = self.current.model_copy(update=changes)
        self._writer.submit(
            self._write, self.current.model_dump(mode="json", by_alias=True, include=set(changes))
        )

    def close(self) -> None:
        self._writer.shutdown()

    def _write(self, changes: dict[str, Any]) -> None:
        try:
            change_entries(self._path, changes)
        except OSError as error:
            logger.warning("Cannot save the preferences: %s", error)
