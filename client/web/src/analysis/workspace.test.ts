import { expect, test } from "vitest";
import { startAt } from "./continuing";
import { type Contents, MAX_UNSAVED, surplus } from "./shelf";
import { endOf, fileNodesOf, pathTo } from "./tree";
import { Workspace } from "./workspace";

const gameOf = (moves: string) => ({
  nodes: fileNodesOf({ black: [], white: [], first: "black", moves: moves.split(" ") }),
});
const stored = (workspace: Workspace, contents: Contents = workspace.contents) =>
  new Workspace(JSON.parse(JSON.stringify(workspace.entry)), contents);
const lineOf = (workspace: Workspace) =>
  workspace.game.value.line.value.flatMap(({ point }) => point ?? []).join(" ");

test("every kind of change to every game, and the place, come back from what is stored", () => {
  const workspace = new Workspace(
    { id: "a" },
    { games: [gameOf("h8 i9 j10"), gameOf("a1 b2"), gameOf("c3")] },
  );
  const first = workspace.game.value;
  first.goToIndex(1);
  first.play("g7", null, "f6");
  first.promote();
  first.setRule("renju");
  workspace.pick(1);
  const second = workspace.game.value;
  second.deleteCurrent();
  second.play("c3", "d4");

  const again = stored(workspace);
  expect(again.records).toEqual(workspace.records);
  expect(again.records.map(({ nodes }) => nodes?.length)).toEqual([7, 4, 2]);
  expect([lineOf(again), again.game.value.current.point, again.isUnsaved.value]).toEqual([
    "a1 c3 d4",
    "c3",
    true,
  ]);
});

test("looking is not work, and saving covers only the changes made before it", async () => {
  const workspace = new Workspace({ id: "a" }, { games: [gameOf("h8 i9")] });
  const game = workspace.game.value;
  game.goToIndex(1);
  game.play("i9");
  expect(workspace.isUnsaved.value).toBe(false);
  game.play("a1");
  await workspace.save(async () => game.play("a2"));
  expect(workspace.isUnsaved.value).toBe(true);
  await workspace.save(async () => {});
  expect(workspace.isUnsaved.value).toBe(false);
});

test.each(["h8 i9 j10 k11", "h8 a9"])(
  "analysis of a live game is a variation once it has become %s",
  (moves) => {
    const workspace = new Workspace({ id: "a" }, { games: [gameOf("h8 i9")], isLive: true });
    workspace.game.value.play("c3");
    const later = stored(workspace, { games: [{ ...gameOf(moves), winner: "white" }] });
    const { root, record } = later.game.value;
    expect([lineOf(later), record.winner]).toEqual(["h8 i9 c3", "white"]);
    expect(pathTo(endOf(root)).flatMap(({ point }) => point ?? [])).toEqual(moves.split(" "));
  },
);

test("games that were only looked at never push out unsaved work", () => {
  const looked = Array.from({ length: 12 }, (_, index) => ({ id: `looked ${index}` }));
  const worked = Array.from({ length: MAX_UNSAVED + 1 }, (_, index) => ({ id: `${index}`, isUnsaved: true }));
  expect(surplus([...looked, ...worked]).map(({ id }) => id)).toEqual([
    `${MAX_UNSAVED}`,
    "looked 10",
    "looked 11",
  ]);
});

test("a game from a stone of the opening leaves out what was decided after that stone, unless told", () => {
  const { nodes } = gameOf("h8 h9 j10 g7");
  Object.assign(nodes[3] ?? {}, { choices: [{ seat: 1, color: "black" }] });
  const game = new Workspace({ id: "a" }, { games: [{ nodes, opening: "rif" }] }).game.value;
  const swap = [{ after: 3, color: "black" }];
  expect(startAt(game, { node: game.current, isDecided: false }).opening).toEqual({
    name: "rif",
    decisions: swap,
  });
  game.goToIndex(3);
  expect(startAt(game, { node: game.current, isDecided: false }).opening?.decisions).toEqual([]);
  expect(startAt(game, { node: game.current, isDecided: true }).opening?.decisions).toEqual(swap);
});
