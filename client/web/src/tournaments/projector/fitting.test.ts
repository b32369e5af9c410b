import { expect, test } from "vitest";
import { largestGrid, pageOf, tilesThatFit } from "./fitting";

test("the pages show every item once, in order, and then start again", () => {
  for (const [count, most] of [
    [0, 5],
    [5, 5],
    [11, 5],
    [1000, 13],
    [3, 0],
  ] as const) {
    const items = Array.from({ length: count }, (_, index) => index);
    const first = pageOf(items, most, 0);
    const pages = Array.from({ length: first.pages }, (_, turn) => pageOf(items, most, turn).items);
    expect(pages.flat()).toEqual(items);
    expect(first.length).toBeLessThanOrEqual(Math.max(1, most));
    expect(pageOf(items, most, first.pages)).toEqual(first);
  }
});

test("as many tiles as fit are never smaller than was asked, and stay in the room", () => {
  const tile = { caption: 70, gap: 15 };
  for (const room of [
    { width: 700, height: 520 },
    { width: 1100, height: 800 },
    { width: 320, height: 900 },
  ]) {
    const most = tilesThatFit(room, tile, 180);
    expect(largestGrid(room, tile, most + 1).side).toBeLessThan(180);
    for (let count = 1; count <= most; count++) {
      const { columns, side } = largestGrid(room, tile, count);
      expect(side).toBeGreaterThanOrEqual(180);
      expect(columns * (side + 15) - 15).toBeLessThanOrEqual(room.width);
      expect(Math.ceil(count / columns) * (side + 85) - 15).toBeLessThanOrEqual(room.height);
    }
  }
});
