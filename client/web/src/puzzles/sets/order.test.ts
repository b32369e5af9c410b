import { expect, test } from "vitest";
import { inOrder, moved } from "./order";

test("an entry moves up or down to the place that is named", () => {
  expect(moved([1, 2, 3, 4], 1, 2)).toEqual([2, 3, 1, 4]);
  expect(moved([1, 2, 3, 4], 4, 0)).toEqual([4, 1, 2, 3]);
});

test("an order outlasts entries that were added or removed meanwhile", () => {
  const entries = [5, 1, 2, 4].map((id) => ({ id }));
  expect(inOrder(entries, [2, 3, 1]).map(({ id }) => id)).toEqual([2, 1, 5, 4]);
});
