import { expect, test } from "vitest";
import { rowsOf } from "./strengths";

const row = (id: string, tried: number, performance: number) => ({ id, tried, solved: 1, performance });

test("the weakest come first and the untried last, and a few puzzles earn no mark and no rank", () => {
  const known = [
    row("good", 10, 1700),
    row("middling", 10, 1500),
    row("poor", 10, 1350),
    row("rare", 1, 900),
  ];
  expect(rowsOf(["new", "good"], known).map(({ id, mark }) => [id, mark])).toEqual([
    ["poor", "weak"],
    ["middling", undefined],
    ["good", "strong"],
    ["rare", undefined],
    ["new", undefined],
  ]);
});
