"""What is written at a position: the comment, labels and marks of all the nodes that have it."""

from wuzi.protocol.studies import Shape
from wuzi.records import Label
from wuzi.records.formats.sgf.kept import COMMENTS, MARKS
from wuzi.rules import Point
from wuzi.services.study.saved.tree import Tree
from wuzi.services.study.saved.walking import Spot, turns

# A record keeps a mark as a label with one of these texts.
MARK_TEXTS: dict[Shape, str] = {
    "triangle": MARKS["TR"],
    "circle": MARKS["CR"],
    "square": MARKS["SQ"],
    "cross": MARKS["MA"],
}
SHAPES = {text: shape for shape, text in MARK_TEXTS.items()}


class Notes:
    """Where nodes disagree, the first of `places` is shown."""

    def __init__(self, tree: Tree, places: list[Spot]) -> None:
        self._tree = tree
        self._places = places
        self._commented = next((id for id, _ in places if tree[id].node.comment), places[0].id)

    @property
    def comment(self) -> str:
        return self._tree[self._commented].node.comment

    def set_comment(self, text: str) -> None:
        # SGF's titles and the like were joined to the comment, and would come back with the next export.
        kept = tuple(
            each
            for each in self._tree[self._commented].node.properties
            if each.name not in COMMENTS or all(value in text for value in each.values)
        )
        self._tree.change(self._commented, comment=text, properties=kept)

    def texts(self, *, marks: bool) -> dict[Point, str]:
        """The labels or the marks, by the user's points."""
        texts = dict[Point, str]()
        for id, symmetry in self._places:
            shown = turns(self._tree.size)[symmetry].shown
            for label in self._tree[id].node.labels:
                if (label.text in SHAPES) == marks:
                    texts.setdefault(shown[label.point], label.text)
        return texts

    def set_text(self, point: Point, text: str, *, marks: bool) -> None:
        """It replaces what any of the nodes has there, so that none shows through."""
        holders = []
        for place in self._places:
            labels, stored = self._tree[place.id].node.labels, self._stored(place, point)
            kept = tuple(each for each in labels if each.point != stored or (each.text in SHAPES) != marks)
            if kept != labels:
                holders.append(place)
                self._tree.change(place.id, labels=kept)
        if text:
            place = (holders or self._places)[0]
            added = Label(self._stored(place, point), text)
            self._tree.change(place.id, labels=(*self._tree[place.id].node.labels, added))

    def _stored(self, place: Spot, point: Point) -> Point:
        return turns(self._tree.size)[place.symmetry].stored[point]
