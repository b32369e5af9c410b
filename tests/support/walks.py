"""Every branch of every opening, written out without the tables that they check.

A walk is steps such as `A h8`: who acts (A opens, B is the other) and what they do. It ends with who
holds Black and who moves next.
"""

from wuzi.rules import ChooseColor, Color, Declare, Move, Point, Propose, Select

THREE = "A h8, A i9, A j7"
TEN = "a1 b1 c1 d1 e1 f1 g1 h1 i1 j1"

WALKS = [
    ("center", "A h8, B i9, A j6", "A", "B"),
    ("pro", "A h8, B a1, A k8", "A", "B"),
    ("long_pro", "A h8, B h9, A h12", "A", "B"),
    ("swap", f"{THREE}, B white", "A", "B"),
    ("swap", f"{THREE}, B black", "B", "A"),
    ("swap2", f"{THREE}, B white", "A", "B"),
    ("swap2", f"{THREE}, B black", "B", "A"),
    ("swap2", f"{THREE}, B a1, B b1, A black", "A", "B"),
    ("swap2", f"{THREE}, B a1, B b1, A white", "B", "A"),
    ("rif", f"{THREE}, B white, B a1, A propose b1 c1, B select c1", "A", "B"),
    ("rif", f"{THREE}, B black, A a1, B propose b1 c1, A select b1", "B", "A"),
    ("yamaguchi", f"{THREE}, A declare 3, B white, B a1, A propose b1 c1 d1, B select c1", "A", "B"),
    ("yamaguchi", f"{THREE}, A declare 1, B black, A a1, B propose b1, A select b1", "B", "A"),
    ("soosorv8", f"{THREE}, B white, B a1, B declare 2, A black, A propose b1 c1, B select c1", "A", "B"),
    ("soosorv8", f"{THREE}, B white, B a1, B declare 1, A white, B propose b1, A select b1", "B", "A"),
    ("soosorv8", f"{THREE}, B black, A a1, A declare 2, B black, B propose b1 c1, A select c1", "B", "A"),
    ("soosorv8", f"{THREE}, B black, A a1, A declare 1, B white, A propose b1, B select b1", "A", "B"),
]


def _taraguchi(stones, black="A", steps=()):
    """Each stone is placed by its color's holder, and the other player then swaps or does not."""
    white = "B" if black == "A" else "A"
    if not stones:
        yield "taraguchi10", ", ".join(steps), black, white
        return
    is_black_stone = len(stones) % 2 == 1
    placer, chooser = (black, white) if is_black_stone else (white, black)
    steps = (*steps, f"{placer} {stones[0]}")
    if len(stones) == 2:
        yield "taraguchi10", ", ".join((*steps, f"{black} propose {TEN}", f"{white} select c1")), black, white
    yield from _taraguchi(stones[1:], chooser, (*steps, f"{chooser} black"))
    yield from _taraguchi(stones[1:], placer, (*steps, f"{chooser} white"))


WALKS += _taraguchi(["h8", "i9", "j7", "k5", "d12"])


def seat_of(letter):
    return "AB".index(letter)


def steps_of(walk):
    """Each step's seat, and its request without the game and the version."""
    for step in filter(None, walk.split(", ")):
        who, word, *rest = step.split()
        if word in ("black", "white"):
            request = {"type": "choose_color", "color": word}
        elif word == "declare":
            request = {"type": word, "count": int(rest[0])}
        elif word == "propose":
            request = {"type": word, "points": rest}
        else:
            request = (
                {"type": "select", "point": rest[0]} if word == "select" else {"type": "move", "point": word}
            )
        yield seat_of(who), request


def command_for(request, version):
    match request:
        case {"color": color}:
            return ChooseColor(version, Color(color))
        case {"count": count}:
            return Declare(version, count)
        case {"points": points}:
            return Propose(version, tuple(map(Point.parse, points)))
    return (Select if request["type"] == "select" else Move)(version, Point.parse(request["point"]))


# The mover, who is White, makes five while Black plays far away.
WHITE_WINS = "o11 m15 o12 k15 o13 i15 o14 g15 o15"
