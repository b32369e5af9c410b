"""Translated descriptions of users, games and seeks."""

import re

from wuzi.rules import Color, DaysPerMove, Opening, Seat, Settings, TimeControl
from wuzi_client import Catalog, GameSummary, SeekView, UserView
from wuzi_client.desktop.catalog import has_swaps
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.users import is_same_user


def joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def color_name(color: Color) -> str:
    return t(f"color.{color}")


def is_computer(user: UserView) -> bool:
    return bool(user.computer_level or user.engine)


def is_solo(game: GameSummary) -> bool:
    """Whether one person plays alone: on both seats, or against the computer outside a tournament."""
    return not game.tournament and (is_same_user(*game.players) or any(map(is_computer, game.players)))


def is_timed(game: GameSummary) -> bool:
    """Whether it can be lost by staying away for minutes. A tournament's game can, even without a clock."""
    return game.settings.pace == "live" or (game.settings.pace == "untimed" and bool(game.tournament))


def shown_name(name: str) -> str:
    """The server's names for the computer and for deleted users are English. Nobody else may take them."""
    if not (found := re.fullmatch(r"(Computer|Deleted)-([0-9]+)", name)):
        return name
    return (
        t("computer.name", level=found[2]) if found[1] == "Computer" else t("user.deleted", number=found[2])
    )


def name_of(user: UserView) -> str:
    if user.computer_level:
        return t("computer.name", level=user.computer_level)
    return user.engine or (f"{user.name} [{t('bots.badge')}]" if user.bot else shown_name(user.name))


def opponent_of(game: GameSummary, user: UserView) -> str:
    return next(
        (name_of(player) for player in game.players if not is_same_user(player, user)), t("lobby.self")
    )


def game_title(game: GameSummary, user: UserView) -> str:
    """One of the user's own games, as the subject of a sentence."""
    return (
        t("running.self")
        if is_same_user(*game.players)
        else t("running.against", name=opponent_of(game, user))
    )


def rating_change(change: int | None) -> str:
    return "" if change is None else f"−{-change}" if change < 0 else f"+{change}"


def describe_clock(clock: TimeControl | DaysPerMove | None) -> str:
    if isinstance(clock, DaysPerMove):
        return t("settings.oneDay") if clock.days == 1 else t("settings.days", days=clock.days)
    return f"{round(clock.initial / 60, 2):g}+{clock.increment}" if clock else t("settings.noClock")


def format_days(milliseconds: int) -> str:
    """The time left in a slow game. Like a clock, it is never rounded up."""
    hours, minutes = divmod(max(0, milliseconds) // 60_000, 60)
    days, hours = divmod(hours, 24)
    if days:
        return t("clock.days" if hours else "clock.wholeDays", days=days, hours=hours)
    return t("clock.hours" if hours else "clock.minutes", hours=hours, minutes=minutes)


def describe_settings(settings: Settings) -> str:
    return joined(
        t(f"rule.{settings.rule}"),
        settings.opening != Opening.FREE and t(f"opening.{settings.opening}"),
        settings.fouls != "refuse" and t(f"foulsTerm.{settings.fouls}"),
        settings.setup and t("settings.fromPosition"),
        settings.size != 15 and f"{settings.size}×{settings.size}",
        describe_clock(settings.clock),
        t("settings.rated" if settings.rated else "settings.casual"),
    )


def describe_game(game: GameSummary) -> str:
    opening = game.opening_name and t(f"openingName.{game.opening_name}")
    place = game.tournament and t(
        "desktop.event.board", round=game.tournament.round, board=game.tournament.board
    )
    return joined(place, describe_settings(game.settings), opening)


def describe_seek(seek: SeekView, catalog: Catalog) -> str:
    if seek.seat is None:
        return describe_settings(seek.settings)
    verb = ("opens", "answers")[seek.seat] if has_swaps(catalog, seek.settings.opening) else "plays"
    color = color_name(Color.WHITE if seek.seat else Color.BLACK)
    return joined(describe_settings(seek.settings), t(f"lobby.{verb}", name=seek.user.name, color=color))


def describe_result(game: GameSummary, seats: list[Seat]) -> str:
    """The result, from the point of view of the user who holds `seats`."""
    if not game.result:
        return ""
    if game.result.winner is None:
        return t("result.draw" if game.result.counts else "result.void")
    winner = game.players[game.result.winner]
    if is_same_user(*game.players):
        return t("result.colorWins", color=color_name(winner.color))
    return t("result.youWin") if game.result.winner in seats else t("result.wins", name=name_of(winner))
