"""A person at the window, who goes by what it shows."""

import time

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTreeWidget,
    QWidget,
)

from tests.support.player import PATIENCE
from wuzi.rules import Point
from wuzi_client.desktop.app import App
from wuzi_client.desktop.board.board import Board
from wuzi_client.desktop.board.move_list import MoveList
from wuzi_client.desktop.window import Window

_PATIENCE = 2 * PATIENCE


class Person:
    def __init__(self, folder, file_or_link=None):
        self.app = App(folder)
        self.window = Window(self.app, file_or_link and str(file_or_link))
        self.window.show()

    def leave(self):
        """What the application does once its window has closed."""
        if self.window:
            self.app.close()
            self.window.deleteLater()
            self.app.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    def until(self, condition, wanted="it"):
        deadline = time.monotonic() + _PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f"Never saw {wanted}, only {self.texts()}"
            loop = QEventLoop()
            QTimer.singleShot(25, loop.quit)
            loop.exec()
        return found

    def dialog(self):
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), None)

    def all(self, kind):
        """What is visible, in the dialog if there is one."""
        return [each for each in (self.dialog() or self.window).findChildren(kind) if each.isVisible()]

    def find(self, kind, name=None):
        def is_it(widget):
            text = widget.text() if isinstance(widget, QAbstractButton) else None
            return widget.isEnabled() and (name is None or name in (text, widget.accessibleName()))

        found = self.until(lambda: [*filter(is_it, self.all(kind))], f"{kind.__name__} {name!r}")
        return min(found, key=lambda widget: widget.property("role") == "tab")  # the page's own comes first

    def texts(self):
        return [
            *(each.text() for each in self.all(QLabel) + self.all(QAbstractButton) + self.all(QLineEdit)),
            *(line for log in self.all(QPlainTextEdit) for line in log.toPlainText().splitlines()),
        ]

    def sees(self, text):
        return self.until(lambda: [shown for shown in self.texts() if text in shown], repr(text))[0]

    def no_longer_sees(self, text):
        self.until(lambda: all(text not in shown for shown in self.texts()), f"the end of {text!r}")

    def press(self, *names):
        for name in names:
            QTest.mouseClick(self.find(QAbstractButton, name), Qt.MouseButton.LeftButton)

    def double_click(self, name):
        """Through the window, which sends the second press to whatever is under the pointer by then."""
        button = self.find(QAbstractButton, name)
        QApplication.processEvents()  # so that it has its place
        window = button.window()
        place = button.mapTo(window, button.rect().center())
        QTest.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)

    def select(self, name, option):
        select = self.find(QComboBox, name)
        self.until(lambda: select.findText(option) >= 0, option)
        select.setCurrentText(option)
        select.activated.emit(select.currentIndex())

    def fill(self, name, text, *, enter=False):
        control = self.until(lambda: [each for each in self.all(QWidget) if each.accessibleName() == name])[0]
        line = control.lineEdit() if isinstance(control, QComboBox) else control
        line.setText(text)
        if enter:
            QTest.keyClick(line, Qt.Key.Key_Return)

    def menu(self, name):
        def actions():
            menus = self.window.menuBar().findChildren(QMenu)
            for menu in menus:
                menu.aboutToShow.emit()
            return [
                each for menu in menus for each in menu.actions() if each.text() == name and each.isEnabled()
            ]

        self.until(actions, f"the command {name!r}")[0].trigger()

    def type(self, *keys):
        """Keys like Ctrl+Z, to whatever has the focus."""
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        for key in keys:
            if len(key) == 1:
                QTest.keyClick(self.window.windowHandle(), key)
            else:
                QTest.keySequence(self.window.windowHandle(), key)

    def choose_file(self, path):
        self.until(lambda: any(each.isVisible() for each in self.window.findChildren(QFileDialog)))
        line = self.find(QLineEdit)
        for files in self.all(QAbstractItemView):  # as typing a name does
            files.clearSelection()
        line.setText(str(path))
        line.window().accept()

    def register(self, name):
        self.menu("Register")
        self.fill("Name", name)
        self.fill("Password", "correct horse", enter=True)
        self.sees("Sign out")

    def connect(self, url):
        self.menu("Choose a server…")
        self.fill("Address", url)
        self.press("Connect")

    @property
    def board(self):
        return self.find(Board)

    @property
    def stones(self):
        return " ".join(str(stone.point) for stone in self.board.marks.stones)

    def click(self, point):
        board = self.until(lambda: self.board.placing and self.board, "a turn")
        QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=board.center_of(Point.parse(point)).toPoint())

    def play(self, moves):
        for point in moves.split():
            self.click(point)
            self.until(lambda point=point: point in self.stones.split(), point)

    def sees_moves(self, moves):
        self.until(lambda: self.stones == moves, moves)
        assert self.find(MoveList).moves[: len(moves.split())] == moves.split()

    def rows(self):
        tree = self.until(lambda: (tree := self.find(QTreeWidget)).topLevelItemCount() and tree, "rows")
        items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
        return [[item.text(column) for column in range(tree.columnCount())] for item in items]

    def open_row(self, index):
        self.rows()
        tree = self.find(QTreeWidget)
        place = tree.visualItemRect(tree.topLevelItem(index)).center()
        QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=place)
