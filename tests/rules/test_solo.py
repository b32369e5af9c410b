from tests.support.table import Table, refused
from wuzi.rules import Answer, ChangeSides, Color, Offer, Opening, Redo, TimeControl, other, replay


def undo(table, seat):
    table.do(seat, Offer("undo"))
    table.do(other(seat), Answer("undo", True))


def test_each_redo_plays_again_what_one_undo_took_back():
    table = Table("h8 i9 j10 k11 a1", solo=True)
    undo(table, 0)
    undo(table, 0)
    for expected in "h8 i9 j10 k11", "h8 i9 j10 k11 a1":
        table.do(0, Redo(table.game.version))
        assert table.game.moves == expected.split()
    with refused("nothing_to_redo"):
        table.do(0, Redo(table.game.version))
    assert replay(table.log) == table.game


def test_another_move_or_a_second_person_rules_out_a_redo():
    for table, then in (Table("h8 i9", solo=True), "a1"), (Table("h8 i9"), ""):
        undo(table, 1)
        table.play(then)
        with refused("nothing_to_redo"):
            table.do(1, Redo(table.game.version))


def test_changing_sides_hands_over_the_color_its_stones_and_the_turn_but_not_the_clock():
    table = Table("h8 a1 i8 a2 j8 a3 k8 a4", solo=True, clock=TimeControl(60))
    table.wait(5000)
    table.do(0, ChangeSides(table.game.version))
    table.wait(1000)
    assert (table.game.color_of(1), table.game.to_move, table.clocks) == (Color.BLACK, 1, (55_000, 59_000))
    undo(table, 0)
    assert table.game.moves[-1] == "k8"
    table.play("o1 l8")
    assert table.result == (1, "five")


def test_sides_are_fixed_between_people_and_during_an_opening():
    for table in Table("h8 i9"), Table("h8", solo=True, opening=Opening.SWAP):
        with refused("sides_are_fixed"):
            table.do(0, ChangeSides(table.game.version))


def test_changing_sides_does_not_keep_the_clocks_from_starting():
    table = Table("h8", solo=True)
    table.do(0, ChangeSides(table.game.version))
    table.play("i9")
    assert table.game.under_way
