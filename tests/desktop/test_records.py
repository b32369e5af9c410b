import re

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from wuzi import records

TWO_GAMES = """(;GM[4]SZ[15]PB[<i>Ada]PW[Bo];B[hh];W[ig](;B[ii]C[<b>Main])(;B[gg];W[ff]))
(;GM[4]SZ[9]AB[ee][fe];W[aa])"""


def drop(person, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in QDragEnterEvent(QPointF(9, 9), *how), QDropEvent(QPointF(9, 9), *how):
        QApplication.sendEvent(person.window, event)


def test_a_dropped_file_is_replayed_with_its_variations_and_saved_in_another_format(online, tmp_path):
    (path := tmp_path / "two.sgf").write_text(TWO_GAMES)
    person = online()
    drop(person, path)
    person.sees_moves("h8 i9 i7")
    person.sees("<i>Ada")
    person.sees("<b>Main")
    person.press("Previous move", "g9", "Latest move")
    person.sees_moves("h8 i9 g9 f10")
    person.press("Empty board", "Autoplay")
    person.until(lambda: person.stones.startswith("h8"))

    person.menu("Save as…")
    person.choose_file(tmp_path / "main.psq")
    person.sees("Saved main.psq")
    assert (tmp_path / "main.psq").read_text().startswith("Piskvorky 15x15")
    person.select("Game in this file", "2. Black – White")
    assert (person.board.marks.size, person.stones) == (9, "e5 f5 a9")

    person.menu("Save as…")
    person.choose_file(tmp_path / "both.sgf")
    person.sees("Saved both.sgf")
    assert list(records.read((tmp_path / "both.sgf").read_bytes())) == list(records.read(path.read_bytes()))


def test_what_is_wrong_with_a_file_is_said_in_chinese(online, tmp_path):
    (path := tmp_path / "damaged.sgf").write_text("(;GM[4]SZ[15];B[hh];W[99])")
    person = online(path, language="zh-CN")
    assert not re.search("[A-Za-z]{2}", person.sees("99"))


def test_pasted_moves_are_judged_by_the_chosen_rule(online):
    person = online()
    QApplication.clipboard().setText("f8 a1 g8 c1 h9 e1 h10 g1")
    person.menu("Paste a game or link")
    person.sees("Pasted game")
    person.select("Rule", "Renju")
    assert [*map(str, person.until(lambda: person.board.marks.crossed))] == ["h8"]
    QApplication.clipboard().setText("f8 a1 g8 c1 h9 e1 h10 g1 h8")
    person.menu("Paste a game or link")
    person.until(lambda: person.stones.endswith("h8"))
    person.select("Rule", "Renju")
    person.sees("That is a foul: a double-three.")


def test_a_file_that_cannot_be_read_or_written_is_explained(online, tmp_path):
    (noise := tmp_path / "noise.sgf").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    (huge := tmp_path / "huge.sgf").write_bytes(bytes(5_000_000))
    (good := tmp_path / "good.sgf").write_text(TWO_GAMES)
    person = online(tmp_path / "gone.sgf")
    person.sees("gone.sgf cannot be opened.")
    person.sees("There is no such file.")
    for path, problem in (noise, "not a game record"), (huge, "too large"), (tmp_path, "no such file"):
        person.press("Close")
        drop(person, path)
        person.sees(problem)
    person.press("Close")

    person.menu("Open…")
    person.choose_file(good)
    person.select("Game in this file", "2. Black – White")
    person.menu("Save as…")
    person.choose_file(tmp_path / "set-up.psq")
    person.sees("That format cannot hold this game.")
    person.press("Close")
    person.menu("Save as…")
    person.choose_file(tmp_path / "no folder/game.sgf")
    person.sees("game.sgf cannot be saved.")
    assert person.app.preferences.recent_files == (str(good),)


def test_a_guessed_encoding_is_told_and_can_be_changed(online, tmp_path):
    (path := tmp_path / "a.sgf").write_bytes("(;SZ[15]PB[中村茂];B[hh])".encode("euc_jp"))
    person = online(path)
    person.sees("The encoding was guessed.")
    person.select("Encoding", "Japanese (EUC-JP)")
    person.sees("中村茂")
