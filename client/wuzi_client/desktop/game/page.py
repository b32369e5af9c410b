"""A game, one's own or anybody's, running or over."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from wuzi.rules import Point, Refusal, other
from wuzi_client import ChatSaid, Client, Game, GameEvent, LinkChanged, Update
from wuzi_client.desktop.board.board import Board
from wuzi_client.desktop.board.move_list import MoveList
from wuzi_client.desktop.board.stage import Stage
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.game import status
from wuzi_client.desktop.game.actions import ActionButtons, game_commands
from wuzi_client.desktop.game.announcements import announce
from wuzi_client.desktop.game.chat import Chat
from wuzi_client.desktop.game.guide import show_guide
from wuzi_client.desktop.game.offers import show_offers
from wuzi_client.desktop.game.player_bar import PlayerBar
from wuzi_client.desktop.game.table import Table
from wuzi_client.desktop.lobby.play_on import play_on
from wuzi_client.desktop.page import Commands, Page
from wuzi_client.desktop.places import Lobby
from wuzi_client.desktop.records.files import save
from wuzi_client.desktop.ui.phrases import describe_game, is_solo, joined
from wuzi_client.desktop.ui.widgets import Rows, Text, box, column, entry, rule, scrolling
from wuzi_client.desktop.ui.words import t


class GamePage(Page):
    def __init__(self, desk: Desk, client: Client, game: Game) -> None:
        super().__init__(desk)
        self.table = table = Table(self, desk, client, game)
        near = table.seats[0] if table.seats else 0
        self._bars = PlayerBar(table, other(near)), PlayerBar(table, near)
        self._headline, self._detail = Text(role="heading", center=True), Text(role="detail", center=True)
        self._countdowns, self._terms = Text(role="loss", center=True), Text(role="detail")
        self._guide, self._offers, self._buttons = Rows(), Rows(), ActionButtons()
        self._moves = MoveList(table.look_at)
        self._entry = entry(t("game.type"), 4)
        self._entry.returnPressed.connect(self._play_typed)
        self._board = Board()
        self._board.picked.connect(table.pick)
        self._board.stepped.connect(self._moves.step)
        self._board.typed.connect(self._begin_typing)
        has_chat = desk.connection.has_company and not (table.seats and is_solo(table.view))
        self._chat = Chat(table) if has_chat else None

        heading = column(self._headline, self._detail, self._countdowns, gap=2)
        parts = (
            heading,
            self._guide,
            self._offers,
            self._buttons,
            rule(),
            self._moves,
            self._entry,
            self._terms,
        )
        self._scroller = scrolling(box(column(*parts), margin=10))
        middle = box(column(self._scroller), "card", 3)
        self._stage = Stage(self._board, box(column(self._bars[0], middle, self._bars[1])), self._chat)
        self.setLayout(column(self._stage))
        self.setFocusProxy(self._board)

        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        table.changed.connect(self.refresh)
        self.refresh()
        if self._chat:
            self._chat.join()

    def title(self) -> str:
        return status.headline(self.table)

    def commands(self) -> Commands:
        table, view = self.table, self.table.view
        write = partial(table.client.rest.game_file, view.id)
        link = f"{self.desk.connection.public_url}/game/{view.id}"
        commands: Commands = {
            "desktop.save": lambda: self.desk.tasks.start(save(self, f"wuzi-{view.id}", write)),
            "desktop.copyMoves": lambda: self._copy(" ".join(view.moves[: table.shown])),
        }
        if self.desk.connection.has_company:
            commands["desktop.copyLink"] = partial(self._copy, link)
        if table.is_playing and not is_solo(view):
            commands["desktop.paste"] = None  # a slip would leave the game
        return commands | self._moves.commands() | self._button_commands()

    def receive(self, update: Update) -> None:
        table, id = self.table, self.table.view.id
        if isinstance(update, ChatSaid):
            if self._chat and update.game == id:
                self._chat.hear(update.line)
            return
        if isinstance(update, LinkChanged) and update.connected and self._chat:
            self._chat.join()
        table.catch_up()
        if isinstance(update, GameEvent) and update.game == id:
            announce(update.event, table, self._board)
            if table.view.offers or table.view.in_opening or table.view.result:
                self._scroller.verticalScrollBar().setValue(0)  # in a small window it could go unseen
            if table.task:
                QApplication.alert(self)

    def refresh(self) -> None:
        table, view = self.table, self.table.view
        self._board.present(table.marks(), table.placing, arrows_aim=table.is_playing)
        self._headline.setText(status.headline(table))
        for bar in self._bars:
            bar.refresh()
        show_guide(self._guide, table)
        show_offers(self._offers, table)
        self._buttons.present(self._button_commands())
        self._moves.present(view.moves, table.shown)
        self._entry.setVisible(table.is_playing)
        self._terms.setText(joined(describe_game(view), view.next and not table.seats and t("game.watching")))
        self._stage.show_chat(self.desk.preferences.chat)
        self._tick()
        if view.result:
            self._ticker.stop()
        self.changed.emit()

    def leave(self) -> None:
        self._ticker.stop()
        if not self.table.is_playing:
            self.desk.tasks.send(self.table.client.unwatch(self.table.view.id))

    def _button_commands(self) -> Commands:
        table, settings = self.table, self.table.view.settings
        commands = game_commands(table, self)
        if table.view.result:
            start = partial(play_on, self, table.client, settings.rule, settings.size, settings.fouls)
            is_over = table.view.winning_line and table.shown == len(table.view.moves)
            commands["game.newGame"] = partial(self.desk.go, Lobby())
            commands["analysis.continue"] = None if is_over else lambda: start(table.position)
        return commands

    def _tick(self) -> None:
        for bar in self._bars:
            bar.tick()
        self._detail.tell(status.detail(self.table))
        self._countdowns.tell(status.countdowns(self.table))

    def _copy(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        self.desk.notify(t("invite.copied"))

    def _begin_typing(self, letter: str) -> None:
        if self.table.is_playing:
            self._entry.setFocus()
            self._entry.setText(letter)

    def _play_typed(self) -> None:
        try:
            point = Point.parse(self._entry.text().strip())
        except Refusal:
            self._entry.selectAll()
            self.desk.notify(t("game.typeLike"))
            return
        self._entry.clear()
        self._board.setFocus()
        if 0 <= min(point) <= max(point) < self.table.view.settings.size:
            self.table.pick(point)
        else:
            self.desk.notify(t("error.off_board"))
