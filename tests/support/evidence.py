"""Games whose reviews are in the store already, so that evidence about them costs no search."""

from wuzi.engine.review import Judgment, Review
from wuzi.engine.terms import Outlook
from wuzi.protocol.study import Position
from wuzi.rules import Color, Point, Setup
from wuzi.services.study.reviews import Subject
from wuzi.store.reviews import ReviewStore


def quiet_moves(first_row):
    """Twenty moves with no threat, of which Black chooses 7 after the opening and White 8."""
    return [f"{column}{row}" for row in range(first_row, first_row + 12, 3) for column in "adgjm"]


# By who plays like the engine. Anybody else errs with every second move: by 20 points, or 10 against them.
MOVES = {None: quiet_moves(1), Color.BLACK: quiet_moves(2), Color.WHITE: quiet_moves(3)}


async def store_reviews(database, now):
    for flawless, moves in MOVES.items():
        setup, chance, judgments = Setup(moves=tuple(map(Point.parse, moves))), 0.5, []
        for index, (color, point) in enumerate(setup.plies()):
            if color is not flawless and index // 2 % 2 and index > 4:
                chance += (0.1 if flawless else 0.2) * (1 if color is Color.WHITE else -1)
            judgments.append(Judgment(color, point, Outlook(chance, None, None), None, ()))
        review = Review(Outlook(0.5, None, None), tuple(judgments), None)
        await ReviewStore(database).add(Subject(Position(setup=setup), 0).key, review, now)
