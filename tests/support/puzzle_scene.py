"""A small stock whose answers are known, and users who solve it through the routes."""

from wuzi.puzzles.stock import puzzle_id, turned
from wuzi.puzzles.terms import Goal, Problem, Puzzle, Theme
from wuzi.rules import Point, Rule, Setup
from wuzi.rules.symmetry import symmetries


def points(text):
    return tuple(map(Point.parse, text.split()))


def puzzle(rule, goal, black, white, solution, theme, rating):
    problem = Problem(rule, 15, Setup(points(black), points(white)), goal)
    return Puzzle(problem, points(solution), frozenset({theme}), rating)


def four_three(rating, far_stone="a2"):
    """Black's k8 is a four on row 8 and a three on column k. Each `far_stone` makes it another puzzle."""
    black, white = "h8 i8 j8 k9 k10", f"g8 a15 c15 o1 {far_stone}"
    return puzzle(Rule.FREESTYLE, Goal.FOURS, black, white, "k8 l8 k11 k7 k12", Theme.FOUR_THREE, rating)


FOUR_THREE = four_three(1500)
DOUBLE_THREE = puzzle(
    Rule.STANDARD, Goal.THREATS, "h8 i8 j9 j10", "a2 a15 c15 o1", "j8 k8 j11 j7 j12", Theme.DOUBLE_THREE, 1600
)
# The same four-three, beside a double three at e3.
WITH_A_FOUL = puzzle(
    Rule.RENJU,
    Goal.FOURS,
    "h8 i8 j8 k9 k10 c3 d3 e4 e5",
    "g8 a15 c15 e15 g15 o1 o3 o5 o13",
    "k8 l8 k11 k7 k12",
    Theme.FOUR_THREE,
    1400,
)


def use_stock(monkeypatch, *puzzles):
    """It holds for the servers in this process that have not read the stock yet."""
    by_id = {puzzle_id(each.problem): each for each in puzzles}
    monkeypatch.setattr("wuzi.puzzles.stock.load", lambda: by_id)


class Solver:
    """Moves are written as in the stock, and sent in the orientation that the user is shown."""

    def __init__(self, site, session):
        self.site, self.session = site, session
        self.headers = {"Authorization": f"Bearer {session['token']}"}

    @classmethod
    async def guest(cls, site):
        return cls(site, (await site.post("/guests")).json())

    @classmethod
    async def user(cls, site, name):
        return cls(site, (await site.register(name)).json())

    async def ask(self, path, **query):
        return await self.site.http.get(f"/api/v1/puzzles/{path}", params=query, headers=self.headers)

    async def get(self, path, **query):
        return ok(await self.ask(path, **query))

    async def post(self, path, body):
        return await self.site.post(f"/puzzles/{path}", body, headers=self.headers)

    async def open(self, puzzle, id=None):
        view = await self.get(id or puzzle_id(puzzle.problem))
        shown = view["position"]["setup"]
        for turn in symmetries(puzzle.problem.size):
            setup = turned(puzzle.problem, turn).setup
            if all({*map(str, getattr(setup, part))} == {*shown[part]} for part in ("black", "white")):
                return OpenPuzzle(self, view, turn)
        raise AssertionError(f"{view} is another position.")

    async def solve(self, puzzle):
        return await (await self.open(puzzle)).finish()

    async def fail(self, puzzle):
        return await (await self.open(puzzle)).play("b8")


class OpenPuzzle:
    def __init__(self, solver, view, turn):
        self.solver, self.view, self._turn = solver, view, turn

    def shown(self, moves):
        return [str(self._turn(point)) for point in points(moves)]

    async def send(self, moves, action="attempts"):
        return await self.solver.post(f"{self.view['id']}/{action}", {"moves": self.shown(moves)})

    async def play(self, moves, action="attempts"):
        return ok(await self.send(moves, action))

    async def finish(self):
        """Play the four-three to its five, whichever end the server blocks."""
        await self.play("k8")
        blocked_below = [(await self.play("k8 l8 k11"))["reply"]] == self.shown("k7")
        return await self.play("k8 l8 k11 k7 k12" if blocked_below else "k8 l8 k11 k12 k7")


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()
