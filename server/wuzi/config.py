"""The server's settings. Each is also an environment variable: `port` is WUZI_PORT."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('wuzi', appauthor=False) / 'wuzi.db'}"


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WUZI_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    allowed_origins: Annotated[tuple[str, ...], NoDecode] = ()
    trusted_proxies: Annotated[tuple[str, ...], NoDecode] = ()
    computer: bool = True
    computer_workers: int = Field(
        default_factory=lambda: max(1, min(4, (os.cpu_count() or 1) - 1)), ge=1, le=64
    )
    engines: Annotated[dict[str, Path], NoDecode] = {}
    rate_limits: bool = True
    log_level: Literal["debug", "info", "warning", "error"] = "warning"

    @field_validator("allowed_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("engines", mode="before")
    @classmethod
    def _find_engines(cls, value: object) -> object:
        """From entries like NAME=PATH, or PATH alone. In a variable they are separated as in PATH."""
        entries = value.split(os.pathsep) if isinstance(value, str) else value
        if not isinstance(entries, list):
            return value
        engines: dict[str, Path] = {}
        for name, path in map(_engine, filter(str.strip, entries)):
            if name.casefold() in map(str.casefold, engines):
                raise ValueError(f"two engines are called {name}")
            engines[name] = path
        return engines


def _engine(entry: str) -> tuple[str, Path]:
    named = re.fullmatch(r"([^=/\\]+)=(.*)", entry.strip())
    path = Path(named[2] if named else entry.strip()).expanduser().absolute()
    name = named[1].strip() if named else path.name.removesuffix(".exe").removeprefix("pbrain-")
    if not re.fullmatch(r"[^\W\d_][\w.-]{0,22}", name):
        raise ValueError(
            f"{name!r} will not do as an engine's name. Write NAME=PATH, with up to 23 letters and digits"
        )
    if not (path.is_file() and os.access(path, os.X_OK)):
        raise ValueError(f"the engine {name} is not a program that can be run: {path}")
    return name, path
