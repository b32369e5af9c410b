import { expect, test } from "vitest";
import type { GameEvent } from "../protocol.generated";
import { choicesIn, describeChoices } from "./choices";

const moved = { kind: "moved" };

test("each choice follows the move that it was made after, whatever was undone", () => {
  const events = [
    ...[{ kind: "started" }, moved, moved, { kind: "undone", moves: 1 }, moved],
    ...[{ kind: "color_chosen", seat: 1, color: "black" }, moved, { kind: "declared", seat: 0, count: 2 }],
    { kind: "color_chosen", seat: 1, color: "black" },
    ...[{ kind: "proposed", seat: 1, points: ["g8", "i9"] }, { kind: "selected" }],
  ] as GameEvent["event"][];
  expect(describeChoices(choicesIn(events, 1), ["", "Ada"])).toEqual([
    [],
    [],
    ["Ada swaps, and takes Black"],
    [
      "First player asks for fifth moves: 2",
      "Ada does not swap, and keeps Black",
      "Fifth moves offered: g8, i9",
    ],
    [],
  ]);
});
