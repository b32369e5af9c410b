import { expect, test } from "vitest";
import { mirrorImages } from "./mirrors";
import { stonesOf } from "./stones";

test.each([
  ["h8 h9 h10 h7", "g8", ["i8"]],
  ["h8 h9 h10 h7", "h6", []],
  ["h8 i9 j10 g7", "h9", ["i8"]],
  ["h8 h9 i9 g7", "g8", []],
  // Turning this upside down would put each stone on one of the other color.
  ["h9 h7", "h10", []],
  ["h8", "i10", ["f7", "f9", "g10", "g6", "i6", "j7", "j9"]],
])("after %s the mirror images of %s are %j", (moves, point, images) => {
  expect(mirrorImages(point, stonesOf(moves.split(" ")), 15).sort()).toEqual(images);
});
