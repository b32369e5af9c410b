import { beforeEach, expect, test, vi } from "vitest";
import type { PuzzleView } from "../protocol.generated";
import { api } from "./api";
import { lineName, restoreLine, storeLine } from "./lines";
import { nextPuzzle, unfinishedPuzzle } from "./next";

// Only the fields that are read are filled in.
const PUZZLE = { id: "p1", rated: true, forbidden: ["a1"] } as PuzzleView;
const NAME = lineName(1, PUZZLE.id);
const BEGUN = { moves: ["h8", "h9"], forbidden: [] };

beforeEach(() => {
  const stored = new Map<string, string>();
  vi.stubGlobal("localStorage", { getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) });
  vi.spyOn(api, "next").mockResolvedValue(PUZZLE);
});

test("the latest puzzle is taken up again only while its first attempt is half done", async () => {
  const asked = vi.spyOn(api, "puzzle").mockResolvedValue(PUZZLE);
  await nextPuzzle(1, "");
  expect(await unfinishedPuzzle(1)).toBeUndefined();
  storeLine(NAME, BEGUN);
  expect([await unfinishedPuzzle(1), await unfinishedPuzzle(2)]).toEqual([PUZZLE, undefined]);
  asked.mockResolvedValue({ ...PUZZLE, rated: false });
  expect(await unfinishedPuzzle(1)).toBeUndefined();
});

test("a puzzle that comes round again starts without its solution", async () => {
  storeLine(NAME, { ...BEGUN, end: "revealed" });
  await nextPuzzle(1, "mistakes=true");
  expect(restoreLine(NAME)).toEqual({ moves: [], forbidden: ["a1"] });
});
