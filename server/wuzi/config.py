"""The server's settings. Each is also an environment variable: `port` is WUZI_PORT."""

import os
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
    rate_limits: bool = True
    log_level: Literal["debug", "info", "warning", "error"] = "warning"

    @field_validator("allowed_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value
