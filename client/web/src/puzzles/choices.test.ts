import { expect, test } from "vitest";
import { ANY, choicesIn, offered, queryFor } from "./choices";

const OFFER = { rules: ["renju"], goals: ["fours"], themes: ["long"], difficulty: { min: -600, max: 600 } };

test("a link to a theme drops the rule and the goal, and keeps the difficulty", () => {
  const remembered = { rule: "renju", goal: "fours", theme: "", difficulty: -300 };
  expect(queryFor({ ...remembered, ...choicesIn({ theme: "long" }) })).toBe("theme=long&difficulty=-300");
  expect(choicesIn({ from: "mistakes" })).toBeUndefined();
});

test("what the server does not offer is not asked for", () => {
  const wanted = { rule: "caro", goal: "fours", theme: "gone", difficulty: Number.NaN };
  expect(offered(wanted, OFFER)).toEqual({ ...ANY, goal: "fours" });
});
