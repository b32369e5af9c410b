import { expect, test } from "vitest";
import type { InboxItem } from "../protocol.generated";
import { Arrivals } from "./arrivals";

const turn = (at: number) => ({ id: "turn-g", at, game: { id: "g" } }) as InboxItem;
const challenge = (id: string, user: number, guest = false) =>
  ({ id, at: 0, challenge: { user: { id: user, guest } } }) as InboxItem;

test("an item arrives once, and a game's next turn arrives again", () => {
  const arrivals = new Arrivals();
  expect(arrivals.between([], [turn(1)], 0)).toEqual([turn(1)]);
  expect(arrivals.between([turn(1)], [turn(1)], 0)).toEqual([]);
  expect(arrivals.between([turn(1)], [turn(2)], 0)).toEqual([turn(2)]);
});

test("one challenger, or any number of guests, interrupts once in ten minutes", () => {
  const arrivals = new Arrivals();
  const heard = (item: InboxItem, minute: number) => arrivals.between([], [item], minute * 60_000).length;
  expect([heard(challenge("a", 1), 0), heard(challenge("b", 1), 9), heard(challenge("c", 2), 9)]).toEqual([
    1, 0, 1,
  ]);
  expect([heard(challenge("d", 3, true), 9), heard(challenge("e", 4, true), 9)]).toEqual([1, 0]);
  expect(heard(challenge("f", 1), 10)).toBe(1);
});
