import random
from dataclasses import replace

import pytest

from wuzi.records import Label, Node, Property, Record, RecordError, packing
from wuzi.records.large import keys
from wuzi.records.pages import Contents, IndexPage, Linked, NodePage, Packed, to_move_after
from wuzi.records.unpacking import unpack
from wuzi.rules import Color, Point
from wuzi.rules.position_keys import Images

POINTS = [Point(x, y) for x in range(3, 6) for y in range(3, 6)]


def random_tree(seed, count):
    """A record with all that a node can hold, in no order, and each node's position key."""
    chance = random.Random(seed)
    nodes, boards = [Node(black=(Point(0, 1),), comment="start")], [{Point(0, 1): Color.BLACK}]
    turns = [Color.WHITE]
    while len(nodes) < count:
        parent = chance.randrange(len(nodes))
        board, node = dict(boards[parent]), Node(parent=parent)
        if chance.random() < 0.1:
            gone, new = chance.sample(POINTS, 2)
            node = replace(node, cleared=(gone, new), white=(new,), to_move=chance.choice([None, *Color]))
            board.pop(gone, None)
            board[new] = Color.WHITE
        if chance.random() < 0.9:
            point = chance.choice([None, *(point for point in POINTS if point not in board)])
            node = replace(node, color=turns[parent], point=point)
            board |= {point: node.color} if point else {}
        if chance.random() < 0.3:
            labels = tuple(Label(point, chance.choice("a△]胜")) for point in chance.sample(POINTS, 3))
            node = replace(node, comment=chance.choice(["", '好\n"]\\']), labels=labels)
        if chance.random() < 0.05:
            node = replace(node, spent=0, properties=(Property("XY", ("1", "2")),))
        nodes.append(node)
        boards.append(board)
        turns.append(to_move_after(node, turns[parent]))
    found = [Images.of(9, board.items()).key(turn) for board, turn in zip(boards, turns, strict=True)]
    return Record(size=9, black="Ann", nodes=tuple(nodes)), found


def linked(nodes):
    children = [[] for _ in nodes]
    for index, node in enumerate(nodes[1:], 1):
        children[node.parent].append(index)
    return dict(enumerate(map(Linked, nodes, children)))


def stored(packed: Packed):
    contents = Contents.read(packed.pages[0])
    pages = {at: NodePage(packed.pages[at], contents.ids_on(at), 9) for at in contents.node_pages}
    return {id: pages[contents.page_of(id)].node(id) for id in range(packed.nodes)}


def walk(tree, id=0):
    """The ids, depth first."""
    assert all(tree[child].node.parent == id for child in tree[id].children)
    return [id, *(each for child in tree[id].children for each in walk(tree, child))]


def outline(tree):
    return [(replace(tree[id].node, parent=None), len(tree[id].children)) for id in walk(tree)]


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(packing, "_PAGE", 400)
    monkeypatch.setattr(packing, "_KEYS_ON_A_PAGE", 7)
    monkeypatch.setattr(keys, "_AT_A_TIME", 33)


@pytest.mark.parametrize("count", [1, 2, 600])
def test_pages_give_every_node_by_its_id_and_by_its_position(count):
    record, position_keys = random_tree(count, count)
    packed, before = packing.pack(record), linked(record.nodes)
    after, contents = stored(packed), Contents.read(packed.pages[0])
    assert packed.heading == Record(size=9, black="Ann")
    assert outline(after) == outline(before)
    places = {12345 << 30: []}
    for old, new in zip(walk(before), walk(after), strict=True):
        places.setdefault(position_keys[old], []).append(new)
    for key, ids in places.items():
        assert [
            id for at in contents.pages_with(key) for id in IndexPage(packed.pages[at]).ids_with(key)
        ] == sorted(ids)


def test_unpacking_merges_the_edits():
    packed = packing.pack(random_tree(1, 400)[0])
    tree = stored(packed)
    assert outline(linked(list(unpack(packed.heading, packed.pages, {}).nodes))) == outline(tree)
    _deleted, *others = tree[0].children
    leaf = next(id for id in walk(tree, others[0]) if not tree[id].children and tree[id].node.labels)
    edits = {
        0: Linked(Node(comment="new"), [405, *reversed(others)]),
        leaf: Linked(replace(tree[leaf].node, labels=(Label(Point(0, 0), "x"),)), [400]),
        400: Linked(Node(parent=leaf, color=Color.BLACK, point=Point(8, 8), spent=5), []),
        402: Linked(Node(parent=0, comment="taken back"), []),
        405: Linked(Node(parent=0, color=Color.WHITE, point=Point(8, 7), comment="first"), []),
    }
    assert outline(linked(list(unpack(packed.heading, packed.pages, edits).nodes))) == outline(tree | edits)


def test_a_node_with_too_much_text_is_refused():
    assert packing.pack(Record(nodes=(Node(comment="x" * 100_000),))).nodes == 1
    with pytest.raises(RecordError, match="100,000 characters"):
        packing.pack(Record(nodes=(Node(comment="x" * 100_001),)))
