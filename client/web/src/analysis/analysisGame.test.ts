import { expect, test } from "vitest";
import { AnalysisGame } from "./analysisGame";
import { endOf, fileNodesOf, pathTo, type TreeNode } from "./tree";

function wonGame(): AnalysisGame {
  const nodes = fileNodesOf({ black: [], white: [], first: "black", moves: ["h8", "i9", "j10"] });
  return new AnalysisGame({ nodes, winner: "black", reason: "resignation" });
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
  const game = wonGame();
  game.goToIndex(1);
  expect(game.position.value.setup.moves).toEqual(["h8"]);
  game.play("i9");
  expect([pointsOf(game.line.value), game.isUnsaved]).toEqual(["h8 i9 j10", false]);
});

test("a new move starts a variation and keeps the result", () => {
  const game = withVariation();
  expect([pointsOf(game.line.value), mainLine(game)]).toEqual(["h8 g7 f6", "h8 i9 j10"]);
  expect(game.current).toMatchObject({ point: "g7", color: "white" });
  expect([game.isOnMainLine, game.isUnsaved, game.record.winner]).toEqual([false, true, "black"]);
});

test("playing on after the last move drops the result", () => {
  const game = wonGame();
  game.play("a1");
  expect([mainLine(game), game.record.winner]).toEqual(["h8 i9 j10 a1", null]);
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
