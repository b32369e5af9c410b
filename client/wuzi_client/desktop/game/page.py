"""A game, one's own or anybody's, running or over."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from wuzi.records import record_of
from wuzi.rules import Opening, Point, Refusal, other
from wuzi.rules.settings import opening_of
from wuzi_client import (
    ChatSaid,
    Client,
    ConnectionChanged,
    EngineStarting,
    Game,
    GameEvent,
    GameStarted,
    LineRemoved,
    Refreshed,
    RematchStarted,
    TurnChanged,
    Update,
    WuziError,
)
from wuzi_client.desktop.app import App
from wuzi_client.desktop.board.board import Board
from wuzi_client.desktop.board.layout import BoardLayout
from wuzi_client.desktop.board.move_list import MoveList
from wuzi_client.desktop.game import status
from wuzi_client.desktop.game.actions import ActionButtons, game_commands
from wuzi_client.desktop.game.chat import Chat
from wuzi_client.desktop.game.choices import describe_choices
from wuzi_client.desktop.game.controller import GameController
from wuzi_client.desktop.game.feedback import give_feedback, tell_of_lapses
from wuzi_client.desktop.game.guide import show_guide
from wuzi_client.desktop.game.offers import show_offers
from wuzi_client.desktop.game.player_bar import PlayerBar
from wuzi_client.desktop.lobby.from_position import play_from_position
from wuzi_client.desktop.lobby.tournaments import show_tournament
from wuzi_client.desktop.page import Commands, Page
from wuzi_client.desktop.records.cursor import RecordCursor
from wuzi_client.desktop.records.files import save
from wuzi_client.desktop.routes import GameRoute, LobbyRoute
from wuzi_client.desktop.ui.browser import open_in_browser
from wuzi_client.desktop.ui.descriptions import describe_game, is_solo, is_timed, joined, name_of
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import (
    Rows,
    Text,
    box,
    column,
    scrolling,
    separator,
    text_field,
)


class GamePage(Page):
    def __init__(self, app: App, client: Client, game: Game) -> None:
        super().__init__(app)
        self.controller = controller = GameController(self, app, client, game)
        near = controller.seats[0] if controller.seats else 0
        self._bars = PlayerBar(controller, other(near)), PlayerBar(controller, near)
        self._headline, self._detail = Text(role="heading", center=True), Text(role="detail", center=True)
        self._countdowns, self._description = Text(role="loss", center=True), Text(role="detail")
        self._deadline = Text(role="detail", center=True)
        self._guide, self._offers, self._buttons = Rows(), Rows(), ActionButtons()
        self._moves, self._choices = MoveList(controller.browse_to), Text(role="detail")
        self._choices.hide()
        self._choices_version: int | None = None
        self._open_offers, self._unread = controller.view.offers, 0
        self._entry = text_field(t("game.type"), 4)
        self._entry.returnPressed.connect(self._play_typed)
        self._board = Board()
        self._board.picked.connect(controller.pick)
        self._board.stepped.connect(self._moves.step)
        self._board.typed.connect(self._begin_typing)
        has_chat = (
            app.connection.is_multiuser
            and app.connection.catalog.site.chat
            and not (controller.seats and is_solo(controller.view))
        )
        self._chat = Chat(controller) if has_chat else None

        heading = column(self._headline, self._detail, self._deadline, self._countdowns, gap=2)
        parts = (
            heading,
            self._guide,
            self._offers,
            self._buttons,
            separator(),
            self._moves,
            self._entry,
            self._choices,
            self._description,
        )
        self._scroller = scrolling(box(column(*parts), margin=10))
        middle = box(column(self._scroller), "card", 3)
        self._board_layout = BoardLayout(
            self._board, box(column(self._bars[0], middle, self._bars[1])), self._chat
        )
        self.setLayout(column(self._board_layout))
        self.setFocusProxy(self._board)

        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        controller.changed.connect(self.refresh)
        self.refresh()
        self._subscribe()

    def title(self) -> str:
        return status.headline(self.controller)

    def commands(self) -> Commands:
        controller, view = self.controller, self.controller.view
        write = partial(controller.client.rest.game_file, view.id)
        link = f"{self.app.connection.public_url}/game/{view.id}"
        commands: Commands = {
            "desktop.save": lambda: self.app.tasks.start(save(self, f"wuzi-{view.id}", write)),
            "desktop.copyMoves": lambda: self._copy(" ".join(view.moves[: controller.shown])),
        }
        if self.app.connection.is_multiuser:
            commands["desktop.copyLink"] = partial(self._copy, link)
            if not is_solo(view):
                page = f"{controller.client.rest.url}/game/{view.id}?report"
                commands["report.game"] = lambda: self.app.tasks.start(
                    open_in_browser(self, t("report.game"), page)
                )
        if controller.is_playing and not is_solo(view):
            commands["desktop.paste"] = None  # An accidental paste would leave the game.
        return commands | self._moves.commands() | self._button_commands()

    def receive(self, update: Update) -> None:
        controller, id = self.controller, self.controller.view.id
        if isinstance(update, LineRemoved):
            if self._chat and (update.place, update.place_id) == ("game", id):
                self._chat.remove_line(update.line)
            return
        if isinstance(update, ChatSaid):
            if self._chat and update.game == id:
                self._chat.add_line(update.line)
                self._unread = self._unread + 1 if self._chat.isHidden() else 0
                if self._unread:
                    self.app.notify(t("chat.unread", count=self._unread))
            return
        if isinstance(update, ConnectionChanged) and update.connected:
            self._subscribe()
        elif isinstance(update, RematchStarted) and update.game == id:
            controller.show_rematch(update.rematch)
        elif isinstance(update, EngineStarting) and update.game == id:
            controller.engine_starting = update.version
        controller.catch_up()
        if isinstance(update, TurnChanged | GameStarted | Refreshed) or (
            isinstance(update, GameEvent) and update.game != id
        ):
            self._show_next_game()
        if isinstance(update, GameEvent) and update.game == id:
            give_feedback(update.event, controller, self._board)
            tell_of_lapses(self._open_offers, update, controller)
            self._open_offers = update.offers
            if controller.view.offers or controller.view.in_opening or controller.view.result:
                # In a small window the news at the top of the panel could be scrolled out of sight.
                self._scroller.verticalScrollBar().setValue(0)
            if controller.action:
                QApplication.alert(self)

    def refresh(self) -> None:
        controller, view = self.controller, self.controller.view
        self._board.present(controller.marks(), controller.placing, arrows_aim=controller.is_playing)
        self._headline.setText(status.headline(controller))
        self._deadline.show_text(status.deadline(controller))
        for bar in self._bars:
            bar.refresh()
        show_guide(self._guide, controller)
        show_offers(self._offers, controller)
        self._buttons.present(self._button_commands())
        self._moves.present(view.moves, controller.shown)
        self._entry.setVisible(controller.is_playing)
        if opening_of(view.settings) != Opening.FREE and view.version != self._choices_version:
            self._choices_version = view.version
            self.app.tasks.start(self._show_choices(), self)
        self._description.setText(
            joined(describe_game(view), view.next and not controller.seats and t("game.watching"))
        )
        self._board_layout.show_chat(self.app.preferences.chat)
        self._tick()
        if view.result:
            self._ticker.stop()
        self.changed.emit()

    def leave(self) -> None:
        self._ticker.stop()
        if not self.controller.is_playing or self.controller.view.settings.pace == "slow":
            self.app.tasks.send(self.controller.client.unwatch(self.controller.view.id))

    def _subscribe(self) -> None:
        if self._chat:
            self._chat.join()
        if not self.controller.seats:
            self.app.tasks.start(self.controller.watch_rematch(), self)

    def _button_commands(self) -> Commands:
        controller = self.controller
        commands = game_commands(controller, self)
        commands |= self._between_turns()
        if place := controller.view.tournament:
            commands["desktop.event.page"] = partial(
                show_tournament, self.app, controller.client, self, place.id
            )
        if controller.view.result:
            is_over = controller.view.winning_line and controller.shown == len(controller.view.moves)
            can_review = controller.view.moves and controller.client.lobby.computer_levels
            commands["game.review"] = partial(self._analyze, "game.review", "&review") if can_review else None
            commands["game.newGame"] = partial(self.app.go, LobbyRoute())
            commands["analysis.continue"] = (
                None if is_over else lambda: self.app.tasks.start(self._play_from_here(), self)
            )
        return commands

    def _show_next_game(self) -> None:
        """Another game may have begun or ceased to wait, which the controller does not notice."""
        self._buttons.present(self._button_commands())
        self.changed.emit()

    def _between_turns(self) -> Commands:
        """Trying moves in a slow game, and going on to the most urgent other game that waits for the user."""
        controller, view = self.controller, self.controller.view
        commands: Commands = {}
        if view.next and view.settings.pace == "slow":
            commands["game.tryMoves"] = partial(self._analyze, "game.tryMoves", "")
        is_busy = view.next and (controller.game.is_my_turn or is_timed(view) or is_solo(view))
        waiting = [game.id for game in controller.client.waiting_games if game.id != view.id]
        if waiting and controller.seats and not is_busy:
            commands["desktop.nextGame"] = partial(self.app.go, GameRoute(waiting[0]))
        return commands

    async def _play_from_here(self) -> None:
        controller, shown = self.controller, self.controller.shown
        cursor = RecordCursor(record_of(await self.app.tasks.run(controller.game.events()), ("", "")))
        cursor.shown = shown
        play_from_position(self, controller.client, cursor)

    def _analyze(self, title: str, query: str) -> None:
        link = f"{self.controller.client.rest.url}/analysis?game={self.controller.view.id}{query}"
        self.app.tasks.start(open_in_browser(self, t(title), link))

    async def _show_choices(self) -> None:
        controller = self.controller
        names = [name_of(player) for player in controller.view.players]
        if len(controller.seats) == 2:
            names = [t("choice.first"), t("choice.second")]
        with suppress(WuziError):  # The next move tries again.
            events = await self.app.tasks.run(controller.game.events())
            self._choices.show_text("\n".join(describe_choices(events, names)))

    def _tick(self) -> None:
        for bar in self._bars:
            bar.tick()
        self._detail.show_text(status.detail(self.controller))
        self._countdowns.show_text(status.countdowns(self.controller))

    def _copy(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        self.app.notify(t("invite.copied"))

    def _begin_typing(self, letter: str) -> None:
        if self.controller.is_playing:
            self._entry.setFocus()
            self._entry.setText(letter)

    def _play_typed(self) -> None:
        try:
            point = Point.parse(self._entry.text().strip())
        except Refusal:
            self._entry.selectAll()
            self.app.notify(t("game.typeLike"))
            return
        self._entry.clear()
        self._board.setFocus()
        if 0 <= min(point) <= max(point) < self.controller.view.settings.size:
            self.controller.pick(point)
        else:
            self.app.notify(t("error.off_board"))
