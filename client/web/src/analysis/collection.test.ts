import { expect, test } from "vitest";
import { batches } from "./collection";

test("a collection is sent in order, and a game that is too long for a batch goes alone", () => {
  const games = ["a", "b", "c", "d".repeat(50), "e"].map((black) => ({ black }));
  const initials = batches(games, 26).map((batch) => batch.map(({ black }) => black?.[0]).join(""));
  expect(initials).toEqual(["ab", "c", "d", "e"]);
});
