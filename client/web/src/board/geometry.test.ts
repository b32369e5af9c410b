import { expect, test } from "vitest";
import { centerOf, pointAt, starPoints } from "./geometry";

test("a1 is at the bottom left, and the letter i is not skipped", () => {
  expect([pointAt(0, 14, 15), pointAt(8, 0, 15), pointAt(21, 0, 22)]).toEqual(["a1", "i15", "v22"]);
});

test.each([5, 15, 22])("every point of a board of %i lines is drawn where it is picked", (size) => {
  for (let cx = 0; cx < size; cx++) {
    for (let cy = 0; cy < size; cy++) expect(centerOf(pointAt(cx, cy, size) ?? "", size)).toEqual({ cx, cy });
  }
});

test.each([
  [-1, 0],
  [0, -1],
  [15, 0],
  [0, 15],
])("(%i, %i) is off the board", (x, y) => {
  expect(pointAt(x, y, 15)).toBeUndefined();
});

test("star points suit the size, and an even board has no center", () => {
  const starsOf = (size: number) =>
    starPoints(size)
      .map(([x, y]) => pointAt(x, y, size))
      .join(" ");
  expect([15, 10, 7, 6].map(starsOf)).toEqual(["d12 d4 l12 l4 h8", "c8 c3 h8 h3", "d4", ""]);
});
