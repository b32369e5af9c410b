"""What is remembered from one launch to the next."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from wuzi_client.desktop.lobby.wishes import Wishes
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
    wishes: Wishes = Wishes()


class PreferenceFile:
    """It is read before there is a window, and written behind the window's back."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer = ThreadPoolExecutor(1)
        sound = {}
        for name, value in read_entries(path).items():
            with suppress(ValidationError):  # one damaged entry need not cost the others
                Preferences.model_validate({name: value})
                sound[name] = value
        self.now = Preferences.model_validate(sound)

    def change(self, **changes: object) -> None:
        self.now = self.now.model_copy(update=changes)
        self._writer.submit(self._write, self.now.model_dump(mode="json", include=set(changes)))

    def close(self) -> None:
        self._writer.shutdown()

    def _write(self, changes: dict[str, Any]) -> None:
        try:
            change_entries(self._path, changes)
        except OSError as error:
            logger.warning("Cannot save the preferences: %s", error)
