import { expect, test } from "vitest";
import type { Node as FileNode, SetupOutput } from "../protocol.generated";
import { buildTree, endOf, fileNodesOf, flattenTree, numberIn, pathTo, setupAt, toMove } from "./tree";

const BRANCHED: FileNode[] = [
  { parent: null },
  { parent: 0, color: "black", point: "h8" },
  { parent: 1, color: "white", point: "i9", comment: "The main line" },
  { parent: 2, color: "black", point: "j10" },
  { parent: 1, color: "white", point: "h9" },
];

const lineOf = (...nodes: FileNode[]) =>
  nodes.map((node, index) => ({ ...node, parent: index ? index - 1 : null }));
const finalSetup = (nodes: FileNode[]) => setupAt(endOf(buildTree(nodes)));

test("a tree flattens to the nodes that it was built from", () => {
  expect(flattenTree(buildTree(BRANCHED))).toEqual(BRANCHED);
});

test("the first child is the main line", () => {
  expect(pathTo(endOf(buildTree(BRANCHED))).map((node) => node.point)).toEqual([
    undefined,
    "h8",
    "i9",
    "j10",
  ]);
});

test("a record with no nodes is an empty board with Black to move", () => {
  expect(finalSetup([])).toEqual({ black: [], white: [], first: "black", moves: [] });
});

test("a very long line does not overflow the stack", () => {
  const nodes = lineOf(...Array.from({ length: 20_000 }, () => ({})));
  expect(flattenTree(buildTree(nodes))).toHaveLength(20_000);
});

test("two moves of one color turn the earlier moves into setup stones", () => {
  const nodes = lineOf(
    {},
    { color: "black", point: "h8" },
    { color: "white", point: "a1" },
    { color: "white", point: "a2" },
  );
  expect(finalSetup(nodes)).toEqual({ black: ["h8"], white: ["a1"], first: "white", moves: ["a2"] });
});

test("a setup node adds, replaces and clears stones, and may say who moves", () => {
  const nodes = lineOf(
    { black: ["a1", "b2"] },
    { color: "black", point: "h8" },
    { white: ["a1"], cleared: ["h8"], to_move: "black" },
  );
  expect(finalSetup(nodes)).toEqual({ black: ["b2"], white: ["a1"], first: "black", moves: [] });
});

test("after setup stones, the color of the next move says who is to move", () => {
  expect(toMove(setupAt(buildTree(lineOf({ black: ["h8"] }, { color: "white", point: "i9" }))))).toBe(
    "white",
  );
});

test("a position with a pass survives being written as nodes", () => {
  const setup: SetupOutput = { black: ["a1"], white: ["b2"], first: "white", moves: ["h8", "pass", "i9"] };
  expect(finalSetup(fileNodesOf(setup))).toEqual(setup);
  expect(toMove(setup)).toBe("black");
});

test("setup nodes have no move number of their own", () => {
  const line = pathTo(
    endOf(buildTree(lineOf({}, { color: "black", point: "h8" }, { white: ["a1"] }, { color: "white" }))),
  );
  expect(line.map((node) => numberIn(line, node))).toEqual([0, 1, 1, 2]);
});
