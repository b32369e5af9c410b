"""The server's settings. Each is also an environment variable: `port` is WUZI_PORT."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from wuzi.system.programs import is_program

MAX_SITE_NAME = 40
MAX_WORKERS = 64


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('wuzi', appauthor=False) / 'wuzi.db'}"


class Allowance(BaseModel):
    """`burst` at once, and then one more every `seconds`. It is written like 300/10."""

    burst: PositiveInt
    seconds: float = Field(gt=0, le=86_400)

    @model_validator(mode="before")
    @classmethod
    def _split_at_the_slash(cls, value: object) -> object:
        if isinstance(value, dict):
            return value
        burst, slash, seconds = str(value).partition("/")
        if not slash:
            raise ValueError("write how many at once, and the seconds for each one more, like 300/10")
        return {"burst": burst.strip(), "seconds": seconds.strip()}


def _allow(burst: int, seconds: float) -> Allowance:
    return Allowance(burst=burst, seconds=seconds)


def _on_or_off(value: object, as_boolean: ValidatorFunctionWrapHandler) -> object:
    try:
        return as_boolean(value.strip() if isinstance(value, str) else value)
    except ValidationError:
        raise ValueError(f"write on or off, not {value!r}") from None


Rate = Annotated[Allowance, NoDecode]
Switch = Annotated[bool, WrapValidator(_on_or_off)]


class LimitSettings(BaseModel):
    """Each is a variable too: `sign_ups` is WUZI_LIMITS_SIGN_UPS. docs/hosting.md says what they count."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    sign_ups: Rate = _allow(300, 10)
    sign_ins: Rate = _allow(300, 1)
    guesses: Rate = _allow(10, 30)
    requests: Rate = _allow(3000, 0.005)
    messages: Rate = _allow(300, 0.05)
    rebuffs: Rate = _allow(3, 60)
    chat: Rate = _allow(5, 2)
    hints: Rate = _allow(30, 2)
    exhibitions: Rate = _allow(5, 30)
    analyses: Rate = _allow(200, 0.2)
    reviews: Rate = _allow(10, 60)
    puzzles: Rate = _allow(300, 0.2)
    attempts: Rate = _allow(1000, 0.25)
    files: Rate = _allow(600, 0.5)
    downloads: Rate = _allow(60, 60)
    new_clubs: Rate = _allow(10, 600)
    club_acts: Rate = _allow(600, 0.5)
    club_chat: Rate = _allow(30, 0.5)
    class_lists: Rate = _allow(120, 1)
    pupil_passwords: Rate = _allow(1000, 5)
    set_acts: Rate = _allow(600, 0.5)
    set_puzzles: Rate = _allow(2000, 2)
    set_checks: Rate = _allow(1000, 5)
    homework: Rate = _allow(60, 60)
    study_views: Rate = _allow(3000, 0.01)
    study_edits: Rate = _allow(1000, 0.1)
    study_acts: Rate = _allow(600, 0.5)
    new_tournaments: Rate = _allow(20, 300)
    tournament_acts: Rate = _allow(600, 0.5)
    tournament_chat: Rate = _allow(30, 0.5)
    evidence: Rate = _allow(30, 300)
    entry_codes: Rate = _allow(100, 6)
    reports: Rate = _allow(10, 60)
    address_reports: Rate = _allow(100, 30)
    moderator_acts: Rate = _allow(120, 1)
    silences: Rate = _allow(120, 10)

    sockets: PositiveInt = 20
    address_sockets: PositiveInt = 1000
    address_connections: PositiveInt = 1000
    address_bytes: int = Field(default=64 * 1024 * 1024, ge=1024)
    seeks: PositiveInt = 10
    waiting_seeks: PositiveInt = 20
    games: PositiveInt = 100
    slow_games: PositiveInt = 50
    computer_games: PositiveInt = 20
    tournaments: PositiveInt = 20
    clubs: PositiveInt = 50
    pupils: PositiveInt = 1000
    watched: PositiveInt = 200
    open_reports: PositiveInt = 30
    walkouts: PositiveInt = 3
    study_bytes: PositiveInt = 256 * 2**20
    guest_study_bytes: PositiveInt = 96 * 2**20
    all_study_bytes: PositiveInt = 16 * 2**30

    node_sockets: PositiveInt = 20_000
    node_connections: PositiveInt = 5000
    node_bytes: int = Field(default=256 * 1024 * 1024, ge=1024)
    slow_seconds: float = Field(default=20, gt=0, le=3600)
    message_bytes: int = Field(default=16 * 1024, ge=1024)
    frame_bytes: int = Field(default=4 * 1024 * 1024, ge=1024)
    file_bytes: int = Field(default=4 * 1024 * 1024, ge=1024)
    library_bytes: int = Field(default=32 * 1024 * 1024, ge=1024)
    backlog_bytes: int = Field(default=1024 * 1024, ge=64 * 1024)
    work_seconds: float = Field(default=30, gt=0, le=3600)
    work_bytes: int = Field(default=1024 * 1024 * 1024, ge=128 * 1024 * 1024)


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="WUZI_",
        env_nested_delimiter="_",
        env_nested_max_split=1,
        env_ignore_empty=True,
        frozen=True,
    )

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    redis_url: str | None = Field(default=None, repr=False)
    # How many nodes share the port. The name is the one that other servers use.
    workers: int = Field(default=1, ge=1, le=MAX_WORKERS)
    allowed_origins: Annotated[tuple[str, ...], NoDecode] = ()
    trusted_proxies: Annotated[tuple[str, ...], NoDecode] = ()
    site_name: str | None = None
    registration: Switch = True
    guests: Switch = True
    chat: Switch = True
    computer: Switch = True
    computer_workers: int = Field(
        default_factory=lambda: max(1, min(4, (os.cpu_count() or 1) - 1)), ge=1, le=64
    )
    engines: Annotated[dict[str, Path], NoDecode] = {}
    rate_limits: Switch = True
    limits: LimitSettings = LimitSettings()
    guest_days: PositiveInt = 7
    chat_days: PositiveInt = 90
    log_format: Literal["text", "json"] | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "warning"

    def of_node(self, number: int) -> Self:
        """The settings of one of the nodes on a port, counted from 1. They share out the engine's workers."""
        each, spare = divmod(self.computer_workers, self.workers)
        return self.model_copy(update={"computer_workers": max(1, each + (number <= spare))})

    @field_validator("allowed_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("site_name")
    @classmethod
    def _is_one_short_line(cls, name: str | None) -> str | None:
        name = " ".join((name or "").split())
        # Python calls the two joiners unprintable, but Persian and emoji need them.
        if len(name) > MAX_SITE_NAME or not re.sub("[\u200c\u200d]", "", name).isprintable():
            raise ValueError(f"write up to {MAX_SITE_NAME} characters, all of them printable")
        return name or None

    @field_validator("redis_url")
    @classmethod
    def _is_redis_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        from redis.asyncio.connection import parse_url

        url = re.sub(r"^valkey", "redis", url)
        try:
            parse_url(url)
        except ValueError:
            raise ValueError("write it like redis://:password@host:6379/0") from None
        return url

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, proxies: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(str(ipaddress.ip_network(proxy, strict=False)) for proxy in proxies)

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
    if not is_program(path):
        raise ValueError(f"the engine {name} is not a program that can be run: {path}")
    return name, path
