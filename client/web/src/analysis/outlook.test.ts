import { expect, test } from "vitest";
import { chanceLabel, describeOutlook } from "./outlook";

const estimate = (black_chance: number) => ({ black_chance, winner: null, plies: null });

test("the two colors' chances add up to 100%", () => {
  expect([chanceLabel(estimate(0.625), "black"), chanceLabel(estimate(0.625), "white")]).toEqual([
    "63%",
    "37%",
  ]);
});

test("an estimate never looks certain", () => {
  expect([chanceLabel(estimate(1), "black"), chanceLabel(estimate(1), "white")]).toEqual(["99%", "1%"]);
});

test("a proven win is counted in the winner's own moves", () => {
  expect(describeOutlook({ black_chance: 0, winner: "white", plies: 5 })).toBe("White wins in 3");
});
