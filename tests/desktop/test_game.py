from tests.support.texts import CHINESE
from wuzi.rules import Color
from wuzi_client.desktop.game.player_bar import format_clock

RENJU = {"preset": "custom", "rule": "renju", "clock": "none"}
DOUBLE_THREE_AT_H8 = "f8 a1 g8 c1 h9 e1 h10 g1"


def alone(online, **wishes):
    person = online(wishes=wishes)
    person.press("Two on this device")
    return person


def names(points):
    return sorted(map(str, points))


def test_every_step_of_soosorv_8(match):
    first, second = match("No clock", preset="custom", rule="renju", opening="soosorv8")
    first.sees("Place stone 1, a black one, in the shaded area.")
    assert names(first.board.marks.shaded) == ["h8"]
    first.click("a1")
    first.sees("This stone must go in the shaded area.")
    first.play("h8 h9 j10")
    first.sees(f"{second.name} is choosing a color.")
    second.press("Play White")
    second.play("g7")
    second.press("2")
    first.sees("Fifth moves to be offered: 2.")
    first.press("Play Black")
    for point in "a1", "i8", "a1", "j9":
        first.click(point)
    first.press("Offer these (2 of 2)")
    second.sees("Click the numbered stone that Black must play.")
    assert names(stone.point for stone in second.board.marks.proposed) == ["i8", "j9"]
    second.click("j9")
    first.sees_moves("h8 h9 j10 g7 j9")
    second.sees("You play White.")


def test_taraguchi_can_offer_ten_instead_of_choosing(online):
    person = alone(online, preset="taraguchi")
    for point in "h8", "h9", "j10":
        person.play(point)
        person.press("Play Black")
    person.play("g7")
    person.press("Offer 10", "Back", "Offer 10")
    for column in "abcdefghij":
        person.click(f"{column}1")
    person.press("Offer these (10 of 10)")
    person.sees("Click the numbered stone")
    person.click("c1")
    person.sees_moves("h8 h9 j10 g7 c1")


def test_play_from_here_keeps_the_foul_mode_and_an_unfinished_opening(online):
    person = alone(online, **RENJU, opening="yamaguchi", fouls="lose")
    person.play("h8 h9 j10")
    person.press("3", "Play White")
    person.play("g7")
    person.press("Resign")
    person.sees("Really resign?")
    person.press("Resign", "Play from here")
    person.until(person.dialog)
    person.sees("Yamaguchi")
    person.press("Two on this device")
    person.sees("Offer these (0 of 3)")
    assert (person.stones, person.window.page.controller.view.settings.fouls) == ("h8 h9 j10 g7", "lose")


def test_a_foul_is_marked_and_refused(online):
    person = alone(online, **RENJU)
    person.play(DOUBLE_THREE_AT_H8)
    assert names(person.board.marks.crossed) == ["h8"]
    person.click("h8")
    person.sees("That is a foul: a double-three.")
    assert (person.stones, person.board.marks.unconfirmed) == (DOUBLE_THREE_AT_H8, None)


def test_a_foul_is_claimed(online):
    person = alone(online, **RENJU, fouls="claim")
    person.play(f"{DOUBLE_THREE_AT_H8} h8")
    person.press("Claim foul")
    person.sees("Sure?")
    person.press("Claim foul")
    person.sees("White wins")
    person.sees("By a foul")


def test_the_keyboard_plays_undoes_and_looks_back(online):
    person = alone(online)
    person.sees("Black to move")
    person.type("Left", "Left", "Up", "Return")
    person.sees_moves("g9")
    person.type("k", "1", "2", "Return")
    person.sees_moves("g9 k12")
    person.type("z", "9", "Return")
    person.sees("That point is off the board.")
    person.type("PgUp")
    assert (person.stones, person.board.placing) == ("g9", None)
    person.type("End", "Ctrl+Z")
    person.sees_moves("g9")
    person.until(lambda: person.board.placing == Color.WHITE)
    person.type("Ctrl+Shift+Z")
    person.sees_moves("g9 k12")
    person.fill("Type a move, like h8", "八", enter=True)
    person.sees("Type a column and a row, like h8.")


def test_preferences_apply_at_once_and_are_remembered(launch, server, heard):
    person = launch(server=server.url)
    person.press("Two on this device")
    for command in "Sound", "Numbers", "Dark", "简体中文":
        person.menu(command)
    person.play("h8")
    assert (person.board.marks.numbers, heard) == (True, [])
    person.window.resize(person.window.width(), 640)
    person.window.close()
    person.press("退出")
    person.until(person.window.isHidden)
    person.leave()

    again = launch()
    again.press("继续")
    again.sees_moves("h8")
    assert again.window.height() == 640
    assert again.window.grab().toImage().pixelColor(2, 300).name() == "#181715"
    again.press("入门")
    for topic in "棋形", "禁手", "开局":
        again.press(topic)
    again.sees("Swap2")
    again.sees(CHINESE["lessonText.rif"])
    again.press(CHINESE["learn.terms"])
    again.sees("打点")
    again.press(CHINESE["learn.named"])
    again.sees("花月")


def test_clocks_show_tenths_near_the_end_and_hours_when_there_are_any():
    assert [*map(format_clock, (0, 9_999, 10_000, 600_000, 3_725_000))] == [
        "00:00.0",
        "00:09.9",
        "00:10",
        "10:00",
        "1:02:05",
    ]
