import { expect, test } from "vitest";
import type { PupilView } from "../../protocol.generated";
import { nextOrder, readOrder, sorted } from "./sorting";

const won = (wins: number) => ({ wins, draws: 0, losses: 0 });
const pupil = (name: string, more: object) =>
  ({
    name,
    real_name: "",
    results: won(0),
    against_computer: won(0),
    ratings: {},
    last_visit: null,
    ...more,
  }) as PupilView;
const PUPILS = [
  pupil("p10", { results: won(2), last_visit: 5 }),
  pupil("p9", { against_computer: won(1), online: true }),
  pupil("z", { real_name: "Ada", ratings: { renju: { rating: 1400 } }, last_visit: 9 }),
];

test.each([
  [undefined, "z p9 p10"],
  ["-nonsense", "z p9 p10"],
  ["-pupil", "p10 p9 z"],
  ["-games", "p10 z p9"],
  ["-computer", "p9 z p10"],
  ["rating", "p9 p10 z"],
  ["-visit", "p9 z p10"],
])("pupils in the order %s", (order, names) => {
  expect(sorted(PUPILS, readOrder(order), "renju", "en").map(({ name }) => name)).toEqual(names.split(" "));
});

test("a heading sorts numbers from the largest, and then turns the order round", () => {
  const orders = ["pupil", "-games", "games"].map((order) => nextOrder(readOrder(order), "games"));
  expect(orders).toEqual(["-games", "games", "-games"]);
});
