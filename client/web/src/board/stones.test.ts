import { expect, test } from "vitest";
import { stonesOf } from "./stones";

test("a pass uses up a turn and a number, but places no stone", () => {
  expect(stonesOf(["h8", "pass", "i9"])).toEqual([
    { point: "h8", color: "black", number: 1 },
    { point: "i9", color: "black", number: 3 },
  ]);
});

test("setup stones have no numbers, and the setup says who moves first", () => {
  expect(stonesOf(["h8"], { black: ["a1"], white: [], first: "white", moves: [] })).toEqual([
    { point: "a1", color: "black" },
    { point: "h8", color: "white", number: 1 },
  ]);
});
