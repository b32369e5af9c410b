"""Wuzi from Python: play over a socket that reconnects by itself, and read history over REST.

The names exported here are public. The modules that they come from are internal. See docs/sdk.md.
"""

from wuzi.protocol.catalog import (
    Catalog,
    CatalogLimits,
    ClockPreset,
    Defaults,
    GamePreset,
    OpeningEntry,
    Range,
    RatedGames,
    RuleEntry,
)
from wuzi.protocol.messages import (
    Analyzed,
    Announced,
    ChatSaid,
    EngineStarting,
    GameEvent,
    GameStarted,
    RematchStarted,
    Reviewed,
    ReviewProgress,
    SeekClosed,
    SeekOpened,
    StudyStopped,
    UserChanged,
)
from wuzi.protocol.rest import Activity, Profile, RatingPoint, Session, Standing
from wuzi.protocol.study import Position, PositionView
from wuzi.protocol.views import (
    ChatLine,
    ClosedSeek,
    GameSummary,
    GameView,
    LobbyView,
    PlayerView,
    SeekView,
    UserView,
)
from wuzi_client.client import Client, Opponent
from wuzi_client.errors import (
    IncompatibleServer,
    ProxyFailed,
    Refused,
    Unreachable,
    UntrustedCertificate,
    WuziError,
)
from wuzi_client.game import Game
from wuzi_client.rest import Rest
from wuzi_client.updates import ConnectionChanged, LinkChanged, Refreshed, Update

__all__ = [
    "Activity",
    "Analyzed",
    "Announced",
    "Catalog",
    "CatalogLimits",
    "ChatLine",
    "ChatSaid",
    "Client",
    "ClockPreset",
    "ClosedSeek",
    "ConnectionChanged",
    "Defaults",
    "EngineStarting",
    "Game",
    "GameEvent",
    "GamePreset",
    "GameStarted",
    "GameSummary",
    "GameView",
    "IncompatibleServer",
    "LinkChanged",
    "LobbyView",
    "OpeningEntry",
    "Opponent",
    "PlayerView",
    "Position",
    "PositionView",
    "Profile",
    "ProxyFailed",
    "Range",
    "RatedGames",
    "RatingPoint",
    "Refreshed",
    "Refused",
    "RematchStarted",
    "Rest",
    "ReviewProgress",
    "Reviewed",
    "RuleEntry",
    "SeekClosed",
    "SeekOpened",
    "SeekView",
    "Session",
    "Standing",
    "StudyStopped",
    "Unreachable",
    "UntrustedCertificate",
    "Update",
    "UserChanged",
    "UserView",
    "WuziError",
]
