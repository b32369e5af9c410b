"""Telling the user what becomes of their seeks and games, also of what happened while they were offline."""

from collections.abc import Callable
from functools import partial

from wuzi.rules import Ended, Seat
from wuzi_client import (
    Client,
    ClosedSeek,
    ConnectionChanged,
    GameEvent,
    GameStarted,
    GameSummary,
    LobbyView,
    Refreshed,
    Refused,
    SeekClosed,
    SeekOpened,
    SeekView,
    TurnChanged,
    Update,
)
from wuzi_client.desktop.app import App
from wuzi_client.desktop.routes import GameRoute, LobbyRoute
from wuzi_client.desktop.ui.descriptions import game_title, name_of, shown_name
from wuzi_client.desktop.ui.i18n import has_translation, t
from wuzi_client.turns import waits_for
from wuzi_client.users import is_challenged


class LobbyNews:
    """It lasts as long as one client. `shown_game` gives the id of the game on the screen."""

    def __init__(
        self,
        app: App,
        client: Client,
        on_new_game: Callable[[GameSummary], None],
        shown_game: Callable[[], str | None],
    ) -> None:
        self.client = client
        self._app, self._on_new_game, self._shown_game = app, on_new_game, shown_game
        # The seeks by or for the user, and the user's games, as of the last update.
        self._seeks = {seek.id: seek for seek in client.own_seeks + client.challenges}
        self._games = {game.id: game for game in client.lobby.games}
        self._was_offline = False

    def receive(self, update: Update, lobby: LobbyView) -> None:
        """`lobby` is as it stood right after the update."""
        match update:
            case GameStarted():
                self._game_started(update.game)
            case GameEvent(event=Ended(result=result)) if update.game in self._games:
                self._game_ended(update.game, "running.endedBy", reason=t(f"reason.{result.reason}"))
            case TurnChanged() if update.game in self._games:
                self._turn_changed(self._games[update.game], update.to_move)
            case SeekOpened():
                self._seek_opened(update.seek, update.opponent_online)
            case SeekClosed() if update.seek in self._seeks:
                self._seek_closed(self._seeks.pop(update.seek), update)
            case ConnectionChanged(connected=False):
                self._was_offline = True
            case Refreshed(game=None) if self._was_offline:
                self._was_offline = False
                self._catch_up(lobby)

    def _catch_up(self, lobby: LobbyView) -> None:
        known = set(self._games)
        for id in known - {game.id for game in lobby.games}:
            self._game_ended(id, "running.ended")
        for game in reversed(lobby.games):
            self._game_started(game)
        endings = {closed.seek: closed for closed in lobby.closed_seeks}
        for id in self._seeks.keys() - {seek.id for seek in lobby.seeks}:
            seek, closed = self._seeks.pop(id), endings.get(id)
            if closed and closed.game and closed.game not in self._games.keys() | known:
                self._alert_of_game(t("running.missed"), closed.game)
            elif closed or self._games.keys() <= known:  # Or else it has probably become the new game.
                self._seek_closed(seek, closed)
        for seek in lobby.seeks:
            self._seek_opened(seek, None)

    def _game_started(self, game: GameSummary) -> None:
        if game.id not in self._games:
            self._games[game.id] = game
            self._on_new_game(game)

    def _turn_changed(self, game: GameSummary, to_move: Seat) -> None:
        self._games[game.id] = now = game.model_copy(update={"to_move": to_move})
        if to_move != game.to_move and waits_for(self.client.user, now) and game.id != self._shown_game():
            self._app.notify(t("desktop.yourTurn", game=game_title(game, self.client.user)))
            self._app.call_attention()

    def _game_ended(self, id: str, key: str, **values: str) -> None:
        game = self._games.pop(id)
        if id != self._shown_game() and id not in self._app.withdrawn:
            self._alert_of_game(t(key, game=game_title(game, self.client.user), **values), id)

    def _alert_of_game(self, text: str, id: str) -> None:
        self._app.alert(text, {"running.see": partial(self._app.go, GameRoute(id))})

    def _seek_opened(self, seek: SeekView, is_opponent_online: bool | None) -> None:
        is_for_user = is_challenged(self.client.user, seek)
        if seek.id in self._seeks or not (is_for_user or self.client.is_me(seek.user)):
            return
        self._seeks[seek.id] = seek
        if is_for_user:
            self._app.call_attention()
        elif is_opponent_online is False:
            key = "lobby.sentToOffline" if seek.expires_at else "lobby.liveToOffline"
            self._app.notify(t(key, name=shown_name(seek.opponent or "")))

    def _seek_closed(self, seek: SeekView, closed: ClosedSeek | None) -> None:
        app = self._app
        if closed and closed.reason == "accepted":
            if seek.id in app.withdrawn:
                app.tasks.start(self._abort(closed.game or seek.id))
        elif seek.id not in app.withdrawn and (text := self._why_closed(seek, closed)):
            # The user caused these by starting a game, and a card would cover part of it.
            (app.notify if closed and closed.cause == "playing" else app.alert)(text)

    def _why_closed(self, seek: SeekView, closed: ClosedSeek | None) -> str | None:
        """None if it was the user who closed it."""
        is_own = self.client.is_me(seek.user)
        name = shown_name(seek.opponent or "") if is_own else name_of(seek.user)
        why, whose = closed and (closed.cause or closed.reason), "own" if is_own else "their"
        if why == ("canceled" if is_own else "declined"):
            return None
        if why == "declined":
            return t("lobby.declined", name=name)
        sentence = f"closed.{whose}Why.{why}"
        subject = t(f"closed.{whose}.{seek.kind}", name=name)
        return t(sentence if has_translation(sentence) else "closed.unknown", seek=subject)

    async def _abort(self, game: str) -> None:
        """Undo a game that started although the user had canceled its seek."""
        app = self._app
        app.withdrawn.add(game)
        try:
            await app.tasks.run(self.client.request_with_retry("abort", game=game))
        except Refused:
            app.withdrawn.discard(game)
            app.alert(t("lobby.notCanceled"))
        else:
            if self._shown_game() == game:
                app.go(LobbyRoute())
            app.alert(t("lobby.canceledLate"))
