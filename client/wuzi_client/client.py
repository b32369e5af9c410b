"""A user's connection to a server: the lobby, their games, and everything that happens in them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Literal, Self, get_args

from wuzi.engine.review import Review
from wuzi.protocol.clubs import ClubChatSaid, ClubChatShown
from wuzi.protocol.messages import (
    Analyzed,
    Announced,
    GameEvent,
    GamePaused,
    GameStarted,
    Push,
    Reviewed,
    SeekClosed,
    SeekOpened,
    StudyPush,
    StudyStopped,
    TurnChanged,
    UserChanged,
)
from wuzi.protocol.moderation import LineRemoved
from wuzi.protocol.studies import StudyChanged
from wuzi.protocol.study import Position
from wuzi.protocol.views import GameSummary, GameView, LobbyView, SeekView
from wuzi.rules import Ended, Seat, Settings
from wuzi_client.base_client import BaseClient
from wuzi_client.club import Club
from wuzi_client.errors import IncompatibleServer, Refused, Unreachable, WuziError
from wuzi_client.game import Game
from wuzi_client.reconnecting_socket import Frame
from wuzi_client.tournament import PagePush, Tournament, tournament_of
from wuzi_client.turns import Turns, waits_for
from wuzi_client.updates import ConnectionChanged, Refreshed, Update
from wuzi_client.users import is_challenged
from wuzi_client.wire import given, parse

logger = logging.getLogger(__name__)

_PUSHES: dict[str, type[Push]] = {kind.model_fields["type"].default: kind for kind in get_args(Push)}


@dataclass(frozen=True, slots=True)
class Opponent:
    """`Opponent("user", name="ada")`, `Opponent("computer", level=3)`, `Opponent("link")` and so on."""

    kind: Literal["anyone", "user", "link", "self", "computer"] = "anyone"
    name: str | None = None
    level: int | None = None
    engine: str | None = None


class Client(BaseClient):
    """Use it with `async with`. Without a token it becomes a guest, if the site takes guests.

    After a lost connection it reconnects, brings `lobby`, `games`, `tournaments` and `clubs` up to date, and
    sends again any move that was not acknowledged. Other requests wait up to `patience` seconds for it.

    It counts as present in all of its user's games. With `attend`, only in the one given to `attend()`.
    A bot's account is offered slow games only with `slow`. Without it, such challenges are declined.
    """

    lobby: LobbyView

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        patience: float = 10,
        attend: bool = False,
        slow: bool = False,
    ) -> None:
        super().__init__(url, token, patience, attend)
        self.games: dict[str, Game] = {}
        self.tournaments: dict[str, Tournament] = {}
        self.clubs: dict[str, Club] = {}
        self._studies = set[str]()
        self._tasks: set[asyncio.Task[None]] = set()
        self._unknown_pushes: set[str] = set()
        self._wants_lobby = self._has_lobby = self._attends = False
        self._attended: str | None = None
        self._wants_slow = slow
        self._turns = Turns()

    async def __aenter__(self) -> Self:
        try:
            await self._open()
            await self._fetch_lobby()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._socket.close()
        for task in self._tasks:
            task.cancel()
        await self.rest.close()

    @property
    def own_seeks(self) -> list[SeekView]:
        """The seeks in `lobby` that this user has made."""
        return [seek for seek in self.lobby.seeks if self.is_me(seek.user)]

    @property
    def challenges(self) -> list[SeekView]:
        """The challenges and rematch offers in `lobby` that wait for this user's answer."""
        return [seek for seek in self.lobby.seeks if is_challenged(self.user, seek)]

    @property
    def waiting_games(self) -> list[GameSummary]:
        """The slow and untimed games in `lobby` where it is this user's turn, the nearest deadline first."""
        waiting = (game for game in self.lobby.games if waits_for(self.user, game))
        return sorted(waiting, key=lambda game: game.deadline or inf)

    async def seek(
        self,
        settings: Settings | None = None,
        opponent: Opponent | None = None,
        *,
        seat: Seat | None = None,
        computer_fallback: bool = False,
        bots: bool = False,
        player: Opponent | None = None,
        alongside: Sequence[str] | None = None,
    ) -> str:
        """Open a seek, and return its id. With a `player`, that computer plays in the user's place.

        With `alongside`, it starts a live game only while the user has no others than those with these ids.
        """
        fields = {"settings": settings or Settings(), "opponent": opponent or Opponent(), "player": player}
        fields |= given(alongside=alongside)
        reply = await self.request(
            "seek", seat=seat, computer_fallback=computer_fallback, bots=bots, **fields
        )
        return str(reply["seek"])

    async def play(
        self, settings: Settings | None = None, opponent: Opponent | None = None, *, seat: Seat | None = None
    ) -> Game:
        """Seek a game and wait for it. Raises `Refused` if the seek is declined or expires.

        If the wait is canceled, as by `asyncio.timeout`, so is the seek.
        """
        known = {game.id for game in self.lobby.games} | self.games.keys()
        seek_id = await self.seek(settings, opponent, seat=seat)
        try:
            await self.request_with_retry("ping")
            await self.until(lambda: all(seek.id != seek_id for seek in self.lobby.seeks))
        except asyncio.CancelledError:
            self._in_background(self._close_seek_late("cancel", seek_id))
            raise
        # When two public seeks are paired, the game may take the id of the other one.
        if opponent is None or opponent.kind == "anyone":
            pace = (settings or Settings()).pace
            started = (it.id for it in self.lobby.games if it.id not in known and it.settings.pace == pace)
            seek_id = next(started, seek_id)
        try:
            return await self.watch(seek_id)
        except Refused as refusal:
            if refusal.code != "game_not_found":
                raise
            raise Refused("seek_not_found", "The seek was declined or withdrawn, or has expired.") from None

    async def accept(self, seek: str, *, alongside: Sequence[str] | None = None) -> Game:
        await self.request("accept", seek=seek, **given(alongside=alongside))
        return await self.watch(seek)

    async def decline(self, seek: str) -> None:
        await self._close_seek("decline", seek)

    async def cancel(self, seek: str) -> None:
        """After `Unreachable`, this and `decline` are still sent once the connection is back."""
        await self._close_seek("cancel", seek)

    async def attend(self, game: str | None) -> None:
        """Count as present in this game only, or in none. The opponent in any other gets a countdown."""
        self._attends, self._attended = True, game
        await self._send_attended()

    async def watch(self, id: str) -> Game:
        """Follow a game, one's own or anybody's, until it ends or `unwatch` is called."""
        return await self._fetch_game(id)

    async def unwatch(self, id: str) -> None:
        self.games.pop(id, None)
        with suppress(Unreachable):  # The next socket starts without subscriptions anyway.
            await self._socket.request({"type": "unwatch", "game": id}, 0)

    async def watch_tournament(self, id: str) -> Tournament:
        """Follow a tournament's standings, boards and chat. Its games arrive whether it is watched or not."""
        is_new = id not in self.tournaments
        tournament = self.tournaments.setdefault(id, Tournament(self, id))
        try:
            await tournament.subscribe()
            if not hasattr(tournament, "view"):
                raise IncompatibleServer("The server's tournament cannot be read.")
        except BaseException:
            if is_new:
                self.tournaments.pop(id, None)
            raise
        return tournament

    async def unwatch_tournament(self, id: str) -> None:
        self.tournaments.pop(id, None)
        with suppress(Unreachable):  # The next socket starts without subscriptions anyway.
            for type in "unwatch_tournament", "unwatch_wall":
                await self._socket.request({"type": type, "tournament": id}, 0)

    async def watch_club(self, id: str) -> Club:
        """Follow the chat of a club that the user is in."""
        club = self.clubs.setdefault(id, Club(self, id))
        try:
            await club.subscribe()
        except BaseException:
            self.clubs.pop(id, None)
            raise
        return club

    async def unwatch_club(self, id: str) -> None:
        self.clubs.pop(id, None)
        with suppress(Unreachable):
            await self._socket.request({"type": "unwatch_club", "club": id}, 0)

    async def watch_study(self, id: str) -> None:
        """Listeners get a `StudyChanged` whenever the study changes, and after a lost connection."""
        await self.request_with_retry("watch_study", study=id)
        self._studies.add(id)

    async def unwatch_study(self, id: str) -> None:
        self._studies.discard(id)
        with suppress(Unreachable):
            await self._socket.request({"type": "unwatch_study", "study": id}, 0)

    async def _watch_study_again(self, id: str) -> None:
        try:
            await self.request_with_retry("watch_study", study=id)
        finally:
            self._notify(StudyChanged(study=id))

    async def watch_lobby(self, wanted: bool = True) -> None:
        """Whether other people's public seeks in `lobby` are kept up to date. One's own always are."""
        self._wants_lobby = wanted
        await self._fetch_lobby()

    async def analyze(
        self,
        position: Position,
        lines: int = 3,
        *,
        level: bool = False,
        within: int | None = None,
        longer: bool = False,
    ) -> AsyncIterator[Analyzed]:
        """The engine's best moves, or the most `level`, deeper each time. Closing the iterator stops it.

        `within` is the side of a central square to keep to. `longer` thinks on for about two minutes.
        """
        # An earlier server refuses options that it does not know, so only those in use are sent.
        options = {"level": level, "within": within, "longer": longer}
        asked = {name: value for name, value in options.items() if value}
        async for message in self._study("analyze", "stop_analysis", position=position, lines=lines, **asked):
            if isinstance(message, Analyzed):
                yield message

    async def review(self, game: str | Position) -> Review:
        """The review of a finished game, by its id, or of a position's moves."""
        subject = {"game" if isinstance(game, str) else "position": game}
        *_, last = [message async for message in self._study("review", "stop_review", **subject)]
        assert isinstance(last, Reviewed)
        return last.review

    async def _close_seek(self, type: str, seek: str) -> None:
        try:
            await self.request(type, seek=seek)
        except Unreachable:
            self._in_background(self._close_seek_late(type, seek))
            raise

    async def _close_seek_late(self, type: str, seek: str) -> None:
        with suppress(Refused):  # It has gone already.
            await self.request_with_retry(type, seek=seek)

    async def _send_attended(self) -> None:
        """Each try names the latest game, so that a late one cannot undo a newer call."""
        while self.connected:  # The next socket is told as it opens.
            try:
                await self.request("attend", game=self._attended)
            except Unreachable:
                return
            except Refused as refusal:
                if refusal.code == "rate_limited":
                    await asyncio.sleep(refusal.retry_after or 1)
                    continue
                if refusal.code != "unknown_type":  # An earlier server counts the user as present anyway.
                    raise
            return

    async def _study(self, type: str, stop: str, **fields: object) -> AsyncIterator[StudyPush]:
        updates = asyncio.Queue[Update]()
        stop_listening = self.listen(updates.put_nowait)
        try:
            id = (await self.request(type, **fields))["id"]
            while True:
                update = await updates.get()
                if isinstance(update, ConnectionChanged) and not update.connected:
                    raise Unreachable(f"The connection to {self.rest.url} was lost.")
                if isinstance(update, StudyPush) and update.request == id:
                    if isinstance(update, StudyStopped):
                        raise Refused(update.code, f"The engine stopped: {update.code}.")
                    yield update
                    if isinstance(update, Reviewed) or (isinstance(update, Analyzed) and update.final):
                        stop = ""
                        return
        finally:
            stop_listening()
            if stop:
                with suppress(WuziError):
                    await self._socket.request({"type": stop}, 0)

    async def _fetch_lobby(self) -> None:
        def on_reply(reply: Frame) -> None:
            self.lobby, self._has_lobby = parse(LobbyView, reply["lobby"]), True
            self._notify(Refreshed())

        await self.request_with_retry("watch_lobby", on_reply, **given(slow=self._wants_slow or None))
        if not self._wants_lobby:
            await self.request_with_retry("unwatch_lobby")

    async def _fetch_game(self, id: str, *, resuming: bool = False) -> Game:
        found = list[Game]()

        def on_reply(reply: Frame) -> None:
            try:
                view = parse(GameView, reply["game"])
            except IncompatibleServer as error:
                # Every further event would fetch the game again, in vain.
                if followed := self.games.pop(id, None):
                    followed.fail(error)
                    self._notify(Refreshed(id))
                raise
            game = self.games.get(id) or known or Game(self, view)
            if view.seq >= game.view.seq:
                game.show(view)
            if view.result:
                self.games.pop(id, None)
            elif not resuming:
                self.games[id] = game
            found.append(game)
            self._notify(Refreshed(id))

        known = self.games.get(id)
        await self.request_with_retry("watch", on_reply, game=id, after=known and known.view.seq)
        return found[0]

    def _connection_changed(self, connected: bool, error: WuziError | None) -> None:
        if connected and self._attends:
            self._in_background(self._send_attended())
        if connected and self._has_lobby:
            self._in_background(self._fetch_lobby())
            for id in self.games:
                self._in_background(self._fetch_game(id, resuming=True))
            for tournament in self.tournaments.values():
                self._in_background(tournament.subscribe())
            for club in self.clubs.values():
                self._in_background(club.subscribe())
            for id in self._studies:
                self._in_background(self._watch_study_again(id))
        self._notify(ConnectionChanged(connected, error))

    def _receive(self, frame: Frame) -> None:
        game = self.games.get(frame["game"]) if frame["type"] == "event" else None
        push = self._read_push(frame)
        if game and frame["seq"] <= game.view.seq:
            return
        if game and isinstance(push, GameEvent) and push.seq == game.view.seq + 1:
            game.advance(push)
        elif game:
            self._in_background(self._fetch_game(game.id, resuming=True))
            return
        if push and self._has_lobby:
            self._apply(push)
            self._notify(push)

    def _read_push(self, frame: Frame) -> Push | None:
        """Return None for a push that only a later release could read."""
        kind = frame["type"]
        if kind not in _PUSHES:
            if kind not in self._unknown_pushes:
                self._unknown_pushes.add(kind)
                logger.warning("Skipping the server's pushes of the unknown type %r.", kind)
            return None
        try:
            push: Push = parse(_PUSHES[kind], frame)
        except IncompatibleServer as error:
            logger.warning("Skipping a push. %s", error)
        else:
            return push
        # These two end something that a caller may be waiting for, whatever reason they give.
        if kind == "seek_closed":
            self._in_background(self._fetch_lobby())
        elif kind == "study_stopped":
            return StudyStopped.model_construct(**frame)
        return None

    def _apply(self, push: Push) -> None:
        if isinstance(push, PagePush) and (tournament := self.tournaments.get(tournament_of(push))):
            tournament.receive(push)
        if isinstance(push, ClubChatShown | ClubChatSaid) and push.club in self.clubs:
            self.clubs[push.club].receive(push)
        if isinstance(push, LineRemoved):
            self._drop_line(push)
        seeks, games = self.lobby.seeks, self.lobby.games
        match push:
            case SeekOpened():
                seeks = [*(seek for seek in seeks if seek.id != push.seek.id), push.seek]
            case SeekClosed():
                seeks = [seek for seek in seeks if seek.id != push.seek]
            case GameStarted():
                self.games.setdefault(push.game.id, Game(self, push.game))
                games = [push.game, *(game for game in games if game.id != push.game.id)]
            case GameEvent(event=Ended()):
                self.games.pop(push.game, None)
                games = [game for game in games if game.id != push.game]
            case GameEvent() | TurnChanged():
                if (changed := self._turns.apply(games, push)) is None:
                    return
                games = changed
            case GamePaused() if push.game in self.games:
                self.games[push.game].pause()
                return
            case UserChanged():
                self._show_new_name(push)
                return
            case Announced():
                self.lobby = self.lobby.model_copy(update={"announcement": push.text})
            case _:
                return
        self.lobby = self.lobby.model_copy(update={"seeks": seeks, "games": games})

    def _drop_line(self, push: LineRemoved) -> None:
        venues = {"tournament": self.tournaments.get(push.place_id), "club": self.clubs.get(push.place_id)}
        if venue := venues.get(push.place):
            venue.chat = [line for line in venue.chat if line.id != push.line]

    def _show_new_name(self, change: UserChanged) -> None:
        if self.is_me(change.user):
            self.user = change.user
        self._in_background(self._fetch_lobby())
        for game in self.games.values():
            if any(player.id == change.former.id for player in game.view.players):
                self._in_background(self._fetch_game(game.id, resuming=True))

    def _in_background(self, work: Coroutine[object, object, object]) -> None:
        async def run() -> None:
            try:
                await work
            except WuziError as error:
                if not self._socket.fatal_error:
                    logger.warning("Could not catch up with the server: %s", error)

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
