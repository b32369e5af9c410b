import { expect, test } from "vitest";
import type { GameEvent, GameView } from "../protocol.generated";
import { applyEvent } from "./applyEvent";

// Only the fields that `applyEvent` reads or that a test checks are filled in.
const GAME = {
  id: "g1",
  seq: 2,
  players: [
    { id: 21, color: "black" },
    { id: 22, color: "white" },
  ],
  moves: ["h8"],
  stones: [{ point: "h8", color: "black" }],
  result: null,
} as GameView;

function after(
  game: GameView,
  event: Partial<GameEvent["event"]>,
  fields: Partial<GameEvent> = {},
): GameView {
  return applyEvent(game, {
    type: "event",
    game: game.id,
    seq: game.seq + 1,
    black_seat: 0,
    event,
    ...fields,
  } as GameEvent);
}

test.each(["moved", "selected"] as const)("a %s event adds a move and its stone", (kind) => {
  const game = after(GAME, { kind, point: "i9", color: "white" });
  expect(game).toMatchObject({ id: "g1", seq: 3, moves: ["h8", "i9"] });
  expect(game.stones).toEqual([...GAME.stones, { point: "i9", color: "white" }]);
  expect(GAME.moves).toEqual(["h8"]);
});

test("a pass is a move with no stone, and an undo takes both kinds back", () => {
  const passed = after(GAME, { kind: "moved", point: null, color: "white" });
  expect(passed).toMatchObject({ moves: ["h8", "pass"], stones: GAME.stones });
  const moved = after(passed, { kind: "moved", point: "i9", color: "black" });
  expect(after(moved, { kind: "undone", moves: 2, removed: ["i9"] })).toMatchObject({
    moves: ["h8"],
    stones: GAME.stones,
  });
});

test("a swap changes the players' colors but not their seats", () => {
  expect(after(GAME, { kind: "color_chosen" }, { black_seat: 1 }).players).toMatchObject([
    { id: 21, color: "white" },
    { id: 22, color: "black" },
  ]);
});

test("the end brings the result, the winning line and the rating changes", () => {
  const result = { winner: 0, reason: "five" } as const;
  const game = after(GAME, { kind: "ended", result, line: ["h8"], at: 5000 }, { rating_changes: [8, -7] });
  expect(game).toMatchObject({
    result,
    winning_line: ["h8"],
    ended_at: 5000,
    players: [{ rating_change: 8 }, { rating_change: -7 }],
  });
});
