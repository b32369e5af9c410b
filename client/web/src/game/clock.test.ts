import { expect, test } from "vitest";
import { formatClock } from "./clock";

test.each([
  [0, "00:00.0"],
  [9999, "00:09.9"],
  [10_000, "00:10"],
  [59_999, "00:59"],
  [600_000, "10:00"],
  [3_599_999, "59:59"],
  [3_661_000, "1:01:01"],
])("%i ms is shown as %s, never rounded up", (milliseconds, text) => {
  expect(formatClock(milliseconds)).toBe(text);
});
