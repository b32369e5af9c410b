import { expect, test } from "vitest";
import { AnalysisGame, type Edit } from "./analysisGame";
import { endOf, fileNodesOf, pathTo, type TreeNode } from "./tree";

function wonGame(edits: Edit[] = []): AnalysisGame {
  const nodes = fileNodesOf({ black: [], white: [], first: "black", moves: ["h8", "i9", "j10"] });
  return new AnalysisGame(
    { nodes, winner: "black", reason: "resignation" },
    { onEdit: (edit) => edits.push(edit) },
  );
}

const pointsOf = (line: TreeNode[]) => line.flatMap((node) => node.point ?? []).join(" ");
const mainLine = (game: AnalysisGame) => pointsOf(pathTo(endOf(game.root)));

function withVariation(): AnalysisGame {
  const game = wonGame();
  game.goToIndex(1);
  game.play("g7", "f6");
  return game;
}

test("a game opens at its last move, and one with variations at its start", () => {
  expect(wonGame().current.point).toBe("j10");
  const reopened = new AnalysisGame(withVariation().record);
  expect(reopened.current).toBe(reopened.root);
});

test("stepping back keeps the line, and playing its next move changes nothing", () => {
  const edits: Edit[] = [];
  const game = wonGame(edits);
  game.goToIndex(1);
  expect(game.position.value.setup.moves).toEqual(["h8"]);
  game.play("i9");
  expect([pointsOf(game.line.value), edits]).toEqual(["h8 i9 j10", []]);
});

test("a new move starts a variation and keeps the result", () => {
  const game = withVariation();
  expect([pointsOf(game.line.value), mainLine(game)]).toEqual(["h8 g7 f6", "h8 i9 j10"]);
  expect(game.current).toMatchObject({ point: "g7", color: "white" });
  expect([game.isOnMainLine, game.record.winner]).toEqual([false, "black"]);
});

test("playing on after the end is a variation, and the game keeps its result when it is saved", () => {
  const game = wonGame();
  game.play("a1", "a2");
  expect([pointsOf(game.line.value), game.isOnMainLine]).toEqual(["h8 i9 j10 a1 a2", false]);
  expect(game.record.nodes?.slice(4, 6)).toMatchObject([{ parent: 3 }, { parent: 3, point: "a1" }]);
  const reopened = new AnalysisGame(game.record);
  expect([mainLine(reopened), reopened.current.point, reopened.record]).toEqual([
    "h8 i9 j10",
    "j10",
    game.record,
  ]);
  expect(game.recordUpTo(game.lastToSave)).toEqual({ ...wonGame().record });
});

test("a game without a result grows at its end", () => {
  const game = new AnalysisGame({});
  game.play("h8", "i9");
  expect([mainLine(game), game.record.nodes?.length]).toEqual(["h8 i9", 3]);
});

test("moves after the end become the game only when they are promoted", () => {
  const game = wonGame();
  game.play("a1");
  game.promote();
  expect([mainLine(game), game.record.winner, game.record.nodes?.length]).toEqual(["h8 i9 j10 a1", null, 5]);
});

test("a format without variations gets a variation without the result", () => {
  const game = withVariation();
  expect(game.recordUpTo(game.lastToSave)).toMatchObject({ winner: null, nodes: { length: 4 } });
});

test("promoting a variation makes it the main line and drops the result", () => {
  const game = withVariation();
  game.promote();
  expect([mainLine(game), game.record.winner, game.record.nodes?.length]).toEqual(["h8 g7 f6", null, 6]);
});

test("deleting a variation keeps the result, and deleting from the main line does not", () => {
  const game = withVariation();
  game.deleteCurrent();
  expect([game.current.point, game.record.winner, game.record.nodes?.length]).toEqual(["h8", "black", 4]);
  game.goToIndex(2);
  game.deleteCurrent();
  expect([mainLine(game), game.record.winner]).toEqual(["h8", null]);
});

test("the foul mode comes back with the game's own rule, which a review goes back to", () => {
  const game = new AnalysisGame({ rule: "renju", fouls: "claim" });
  game.setRule("freestyle");
  expect(game.info.value.fouls).toBeUndefined();
  game.reviewAsPlayed();
  expect(game.info.value).toMatchObject({ rule: "renju", fouls: "claim" });
});
