from wuzi.rules import Color, Point
from wuzi.rules.position_keys import Images
from wuzi.rules.symmetry import symmetries


def stones_of(moves):
    return [(Point.parse(move), list(Color)[number % 2]) for number, move in enumerate(moves.split())]


def key_of(moves, size=15, to_move=Color.BLACK):
    return Images.of(size, stones_of(moves)).key(to_move)


def test_every_image_of_a_position_has_its_key():
    stones = stones_of("h8 h9 j10 g7")
    images = [Images.of(15, [(move(point), color) for point, color in stones]) for move in symmetries(15)]
    assert {each.key(Color.BLACK) for each in images} == {key_of("h8 h9 j10 g7")}


def test_the_order_of_moves_makes_no_difference():
    images = Images(15)
    for point, color in stones_of("j10 g7 h8 h9"):
        images = images.with_stone(point, color)
    assert images.key(Color.BLACK) == key_of("h8 h9 j10 g7")


def test_colors_the_turn_the_size_and_a_shift_do():
    others = key_of("h9 h8"), key_of("h8 h9", to_move=Color.WHITE), key_of("h8 h9", size=19), key_of("i8 i9")
    assert len({key_of("h8 h9"), *others}) == 5


def test_keys_stay_as_databases_have_stored_them():
    assert key_of("h8 h9 j10 g7") == 375069455013700779
