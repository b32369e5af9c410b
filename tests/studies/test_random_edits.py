"""Seeded edits on a few points of a small board, where mirror images and transpositions are everywhere.

The model knows only positions, which it compares stone by stone under every symmetry.
"""

import random
from collections import Counter, defaultdict
from functools import cache

import pytest
from pydantic import TypeAdapter

from tests.support.studies import Study
from tests.support.tournament import on_both_databases
from wuzi.protocol.studies import ChapterPath, Edit
from wuzi.protocol.study import Position
from wuzi.records import Node
from wuzi.records.pages import Linked
from wuzi.rules import Point
from wuzi.services.study.saved.edits import apply
from wuzi.services.study.saved.finding import transposing_moves
from wuzi.services.study.saved.showing import Heading, show
from wuzi.services.study.saved.tree import Tree
from wuzi.store.studies import history
from wuzi.store.studies.nodes import read_linked

SIZE, DEEPEST = 5, 4
POINTS = [Point.parse(text) for text in ["c3", "c4", "c2", "b3", "d3", "b2"]]
BOARD = [Point(x, y) for x in range(SIZE) for y in range(SIZE)]
EDIT = TypeAdapter(Edit)


def turned(point, turn):
    x, y = point
    for _ in range(turn % 4):
        x, y = y, SIZE - 1 - x
    return Point(y, x) if turn >= 4 else Point(x, y)


def position(moves, *marked):
    """The same for all images of the stones and, with them, of a marked point."""
    return _position(tuple(moves), marked)


@cache
def _position(moves, marked):
    return min(
        tuple(
            tuple(sorted(turned(point, turn) for point in part)) for part in (moves[::2], moves[1::2], marked)
        )
        for turn in range(8)
    )


def knowledge(nodes):
    """What a tree says of each position, however it is reached: its sequels, comments and labels."""
    known, waiting = defaultdict(set), [(0, [])]
    while waiting:
        id, moves = waiting.pop()
        node, children = nodes[id]
        facts = known[position(moves)]
        facts.update(("next", position([*moves, nodes[child].node.point])) for child in children)
        facts.update(("label", label.text, position(moves, label.point)) for label in node.labels)
        facts.update([("comment", node.comment)] if node.comment else [])
        waiting += [(child, [*moves, nodes[child].node.point]) for child in children]
    return known


def shown(view, moves):
    return {
        *(("next", position([*moves, Point.parse(each["point"])])) for each in view["continuations"]),
        *(("label", each["text"], position(moves, Point.parse(each["point"]))) for each in view["labels"]),
        *([("comment", view["comment"])] if view["comment"] else []),
    }


class InMemory:
    def __init__(self):
        self.rows, self.keys, self.next_id = {0: Linked(Node(), ())}, {}, 1

    async def nodes(self, ids):
        return {id: self.rows[id] for id in ids}

    async def with_key(self, key, most):
        return [id for id in self.keys if self.keys[id] == key][:most]

    async def keys_among(self, keys):
        return set(keys) & set(self.keys.values())

    async def dump(self):
        return self.rows

    async def transposing(self, path):
        asked = Position(size=SIZE, setup={"moves": path})
        moves = transposing_moves(Tree(self, SIZE, self.next_id), asked)
        return [move.model_dump(mode="json") async for move in moves]

    async def view(self, path):
        view = await show(Tree(self, SIZE, self.next_id), ChapterPath(path=path), Heading("", 0, None, None))
        return view.model_dump(mode="json")

    async def edit(self, **form):
        await apply(tree := Tree(self, SIZE, self.next_id), EDIT.validate_python(form))
        self.rows = self.rows | {id: tree[id] for id in tree.changed}
        self.keys |= {id: tree.state(id).key for id in tree.changed}
        self.next_id = tree.next_id


class OnServer:
    def __init__(self, chapter):
        self.chapter = chapter

    async def dump(self):
        rows = await self.chapter.site.sql("SELECT id, node FROM study_nodes")
        return {0: Linked(Node(), ())} | {row["id"]: read_linked(row["node"]) for row in rows}

    async def view(self, path):
        return await self.chapter.view(" ".join(path))

    async def transposing(self, path):
        return (await self.chapter.do("POST", "/transposing", {"size": SIZE, "setup": {"moves": path}}))[
            "items"
        ]

    async def edit(self, path=(), **form):
        await self.chapter.do("POST", "/edits", form | {"path": path})


async def random_walk(subject, chance, known):
    """Moves that the model knows, in an image and an order of the user's own, and the view after them."""
    moves = []
    for _ in range(chance.choice((0, 1, 2, 3, 3, 3, DEEPEST, DEEPEST))):
        free = [point for point in POINTS if point not in moves]
        if sequels := [each for each in free if ("next", position([*moves, each])) in known[position(moves)]]:
            moves.append(chance.choice(sequels))
    view = await subject.view([*map(str, moves)])
    assert [each["point"] for each in view["line"][1 : view["depth"] + 1]] == view["setup"]["moves"]
    assert view["setup"]["moves"] == [*map(str, moves)]
    facts, seen = known[position(moves)], shown(view, moves)
    assert seen <= facts
    # A comment or a label can be hidden only by another one.
    assert {fact[::2] for fact in facts if fact[0] != "next"} == {
        fact[::2] for fact in seen if fact[0] != "next"
    }
    assert len(view["continuations"]) == sum(fact[0] == "next" for fact in facts)
    return moves, view


async def transposing(subject, moves, known):
    """Checks the moves that were not entered here and give a known position. Says whether there are any."""
    entered = {fact[1] for facts in known.values() for fact in facts if fact[0] == "next"}
    sequels = {position([*moves, point]) for point in BOARD if point not in moves}
    wanted = [each for each in sequels & entered if ("next", each) not in known[position(moves)]]
    found = await subject.transposing([*map(str, moves)])
    assert sorted(position([*moves, Point.parse(each["point"])]) for each in found) == sorted(wanted)
    return bool(found)


async def random_edit(subject, chance, number):
    """Makes one, and checks all that it may have changed. Gives its kind, and what it met on the way."""
    nodes = await subject.dump()
    before = knowledge(nodes)
    moves, view = await random_walk(subject, chance, before)
    path, here, wanted, text = [*map(str, moves)], position(moves), knowledge(nodes), f"t{number}"
    met = ["transposing"] if await transposing(subject, moves, before) else []
    op = chance.choice(["play"] * 5 + ["comment", "label", "promote", "reorder", "delete"])
    free = [point for point in POINTS if point not in moves]
    if op == "play":
        line = moves + chance.sample(free, chance.randint(1, max(1, DEEPEST - len(moves))))
        if len(moves) == DEEPEST:  # the first three again, in the other order
            path, moves, line = [], [], moves[2::-1]
        await subject.edit(op=op, path=path, moves=[*map(str, line[len(moves) :])])
        for count in range(len(moves), len(line)):
            wanted[position(line[:count])].add(("next", position(line[: count + 1])))
        assert (wanted == before) == (await subject.dump() == nodes)
    elif op == "comment":
        await subject.edit(op=op, path=path, text=text, was=view["comment"])
        wanted[here] = wanted[here] - {("comment", view["comment"])} | {("comment", text)}
        assert (await subject.view(path))["comment"] == text
    elif op == "label":
        point, labels = chance.choice(free), {each["point"]: each["text"] for each in view["labels"]}
        await subject.edit(op=op, path=path, point=str(point), text=text, was=labels.get(str(point), ""))
        after = await subject.view(path)
        assert {each["point"]: each["text"] for each in after["labels"]} == labels | {str(point): text}
        replaced = {fact for fact in wanted[here] if fact[::2] == ("label", position(moves, point))}
        wanted[here] -= replaced - knowledge(await subject.dump())[here]
        wanted[here].add(("label", text, position(moves, point)))
    elif op == "promote":
        await subject.edit(op=op, path=path)
        assert not any(each["place"] for each in (await subject.view(path))["line"][: len(path) + 1])
    elif op == "reorder":
        order = [each["step"] for each in chance.sample(view["continuations"], len(view["continuations"]))]
        await subject.edit(op=op, path=path, steps=order)
        after = [each["step"] for each in (await subject.view(path))["continuations"]]
        sequels = ([position([*moves, Point.parse(step)]) for step in each] for each in (order, after))
        assert next(sequels) == next(sequels)
    elif len(moves) > 1:
        await subject.edit(op=op, path=path, version=view["version"])
        after = knowledge(await subject.dump())
        assert ("next", here) not in after[position(moves[:-1])]
        assert all(facts <= before[each] for each, facts in after.items())
        wanted |= {each: after[each] for each in before if sum(map(len, each)) >= len(moves)}
        wanted[position(moves[:-1])].remove(("next", here))
    after = knowledge(await subject.dump())
    assert {each: facts for each, facts in after.items() if facts} == {
        each: facts for each, facts in wanted.items() if facts
    }
    return [op, *met, *(["transposed"] if any(each["transposed"] for each in view["continuations"]) else [])]


async def test_edits_do_to_the_positions_just_what_the_model_says():
    met = Counter()
    for seed in range(3):
        subject, chance = InMemory(), random.Random(seed)
        for number in range(110):
            met.update(await random_edit(subject, chance, number))
    assert sum(count >= 10 for count in met.values()) == 8, met


@pytest.mark.slow
@on_both_databases
async def test_undo_and_redo_bring_back_each_earlier_tree_and_what_cannot_come_back_is_freed(
    site, monkeypatch
):
    monkeypatch.setattr(history, "MAX_UNDO", most := 3)
    monkeypatch.setattr("wuzi.store.studies.nodes.PURGED_AT_ONCE", 6)
    study, chance = await Study.make(site, await site.guest()), random.Random(4)
    subject = OnServer(chapter := await study.chapter(position={"size": SIZE}))
    empty, done, undone = (await study.do("GET"))["bytes"], [], []

    async def alive():
        nodes, ids = await subject.dump(), [0]
        for id in ids:
            ids += nodes[id].children
        return {id: nodes[id] for id in ids}

    for number in range(45):
        tree, view = await alive(), await chapter.view()
        assert (bool(view["undo"]), bool(view["redo"])) == (bool(done), bool(undone))
        op, source, target = chance.choice([("undo", done, undone), ("redo", undone, done), ("", [], [])])
        if source:
            await chapter.edit(op, version=view["version"])
            assert await alive() == source.pop()
            target.append(tree)
        else:
            await random_edit(subject, chance, number)
            if await alive() != tree:
                done[:], undone[:] = [*done, tree][-most:], []

    await chapter.play("a1 a2 a3 a4 a5 e1 e2 e3 e4 e5")
    for each in (await chapter.view())["continuations"]:
        await chapter.edit("delete", each["step"])
    assert len(await subject.dump()) > 10
    for number in range(most + len(await subject.dump()) // 6):
        await chapter.comment("", str(number), (await chapter.view())["comment"])
    assert list(await subject.dump()) == [0]
    sizes = await site.sql("SELECT bytes FROM study_nodes UNION ALL SELECT bytes FROM study_edits")
    view = await study.do("GET")
    assert view["bytes"] == view["chapters"][0]["bytes"] == empty + sum(row["bytes"] for row in sizes)
    assert await site.sql("SELECT edited_nodes FROM study_chapters") == [{"edited_nodes": 1}]
