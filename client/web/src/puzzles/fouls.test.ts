import { afterEach, expect, test, vi } from "vitest";
import type { PositionView, PuzzleView } from "../protocol.generated";
import { type AskRules, FOUL_PATIENCE, forcedFoul } from "./fouls";
import { feedbackOn } from "./words";

const puzzleOf = (rule: string, first: string) =>
  ({
    goal: "fours",
    position: { rule, size: 9, setup: { black: [], white: [], first, moves: [] } },
  }) as unknown as PuzzleView;
const WHITE = puzzleOf("renju", "white");

// Black has two fouls, and only one of them is where White's c5 would make five.
const rules: AskRules = async ({ setup }) =>
  ({
    next: { forbidden: ["a1", "g5"] },
    verdict: setup?.moves?.join(" ") === "c5 pass g5" ? { winner: "white" } : null,
  }) as PositionView;

afterEach(() => vi.useRealTimers());

test("a foul is forced only where White would make five", async () => {
  expect(await forcedFoul(WHITE, ["c5"], rules)).toBe("g5");
  expect(await forcedFoul(WHITE, ["b2"], rules)).toBeUndefined();
});

test("nothing is asked unless White attacks in Renju", async () => {
  const ask = vi.fn(rules);
  await forcedFoul(puzzleOf("renju", "black"), ["c5"], ask);
  await forcedFoul(puzzleOf("freestyle", "white"), ["c5"], ask);
  expect(ask).not.toHaveBeenCalled();
});

test("the verdict goes without its explanation if that fails or is slow", async () => {
  vi.useFakeTimers();
  expect(await forcedFoul(WHITE, ["c5"], () => Promise.reject(new Error()))).toBeUndefined();
  const silent = forcedFoul(WHITE, ["c5"], () => new Promise(() => {}));
  await vi.advanceTimersByTimeAsync(FOUL_PATIENCE);
  expect(await silent).toBeUndefined();
});

test("Black's reply elsewhere is explained", () => {
  expect(feedbackOn(WHITE, { moves: ["c5", "h8"], forbidden: [], foul: "g5" }).text).toBe(
    "Black may not block at g5: that is a foul. Black plays h8 instead. Now make five.",
  );
});
