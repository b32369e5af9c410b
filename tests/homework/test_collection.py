import pytest

from tests.support.sets import sgf_stones
from wuzi.puzzles.collection import problems_in
from wuzi.records import RecordError
from wuzi.rules import Color, Rule

EVEN, BLACK_AHEAD = sgf_stones("h8 i8", "a1 a2"), sgf_stones("h8 i8", "a1")


def read(content, skip=0, most=100):
    content = content.encode() if isinstance(content, str) else content
    return problems_in(content, rule=Rule.RENJU, skip=skip, most=most, max_bytes=10**6)


def stones(found):
    return tuple(" ".join(sorted(own.split())) for own in (found.black, found.white))


@pytest.mark.parametrize(
    ("tree", "side", "is_guessed"),
    [
        (f";{EVEN}PL[W]", Color.WHITE, False),
        (f";{EVEN};PL[W]", Color.WHITE, False),
        (f";{EVEN}(;W[cc];B[dd])(;W[ee])", Color.WHITE, False),
        (f";{EVEN}W[cc];B[dd]", Color.WHITE, False),
        (f";;{EVEN}W[cc];B[dd]", Color.WHITE, False),
        (f";{EVEN}C[第一题 白先胜]", Color.WHITE, False),
        (f";C[White to play and win];{EVEN}", Color.WHITE, False),
        (f";{EVEN}PL[B]C[White to play]", Color.BLACK, False),
        (f";{sgf_stones('h8 i8', '')};{sgf_stones('', 'a1 a2')}", Color.BLACK, True),
        (f";{EVEN}C[Black to play, or White to play?]", Color.BLACK, True),
        (f";{EVEN};B[cc];W[dd]AB[ee]", Color.BLACK, False),
    ],
)
def test_the_side_to_move_is_stated_or_implied_and_the_solution_is_left_out(tree, side, is_guessed):
    (found,), _ = read(f"({tree})")
    assert (stones(found), found.to_move, found.side_guessed) == (("h8 i8", "a1 a2"), side, is_guessed)


def test_white_is_guessed_to_move_when_black_has_one_stone_more():
    (found,), _ = read(f"(;{BLACK_AHEAD})")
    assert (found.to_move, found.side_guessed) == (Color.WHITE, True)


@pytest.mark.parametrize(
    "text",
    [
        f"(;GN[One]{EVEN};B[cc])\n(;GN[Two]{BLACK_AHEAD})",
        f"(;GN[Book](;N[One]{EVEN};B[cc])(;N[Two]{BLACK_AHEAD}))",
        f"(;{sgf_stones('h8 i8', '')}(;C[One]{sgf_stones('', 'a1 a2')})(;C[Two]{sgf_stones('', 'a1')}))",
        f"(;N[One]{EVEN};B[cc];N[Two]AE[aa:oo]{BLACK_AHEAD})",
    ],
)
def test_a_collection_is_many_games_or_the_variations_or_nodes_of_one(text):
    found, _ = read(text)
    assert [(each.name, stones(each)) for each in found] == [
        ("One", ("h8 i8", "a1 a2")),
        ("Two", ("h8 i8", "a1")),
    ]


@pytest.mark.parametrize("rest", ["", "C[白先];W[cc];B[dd]", "(;W[cc])(;W[dd])"])
def test_moves_alone_pose_a_problem_at_a_comment_a_fork_or_their_end(rest):
    (found,), _ = read(f"(;SZ[15];B[hh];W[ao];B[ih]{rest})")
    assert (stones(found), found.to_move, found.side_guessed) == (("h8 i8", "a1"), Color.WHITE, False)


@pytest.mark.parametrize(
    ("encoding", "declared"), [("utf-8", ""), ("gbk", ""), ("utf-16", ""), ("big5", "CA[Big5]")]
)
def test_names_and_comments_survive_chinese_encodings(encoding, declared):
    (found,), _ = read(f"(;{declared}GN[第一局]{EVEN}C[白先。四三取胜])".replace("胜", "").encode(encoding))
    assert (found.name, found.comment, found.to_move) == ("第一局", "白先。四三取", Color.WHITE)


def test_a_comment_that_names_a_point_does_not_become_the_name():
    (found,), _ = read(f"(;{EVEN}C[Begin with j8])")
    assert (found.name, found.comment) == ("", "Begin with j8")


def test_a_copyright_notice_is_neither_name_nor_comment():
    found, _ = read(f"(;CP[\n  Our club, 2024]{EVEN})(;CP[Our club]C[Quick win]{EVEN})")
    assert [(each.name, each.comment) for each in found] == [("", ""), ("Quick win", "")]


def test_the_file_names_the_rule_or_takes_the_given_one():
    found, _ = read(f"(;{EVEN})(;RU[Freestyle]{EVEN})(;RU[Caro]{EVEN})")
    assert [each.rule for each in found] == [Rule.RENJU, Rule.FREESTYLE, None]


def test_a_damaged_game_costs_only_itself_and_a_long_file_is_taken_in_parts():
    text = f"(;{EVEN})(;SZ[15]AB[zz])(;{BLACK_AHEAD})(;{EVEN})(;AB[h"
    (damaged, sound), left = read(text, skip=1, most=2)
    assert ([phrase.key for phrase in damaged.phrases], stones(sound), left) == (
        ["place", "sgf_point"],
        ("h8 i8", "a1"),
        2,
    )
    with pytest.raises(RecordError):
        read("(;SZ[15]AB[zz])")
