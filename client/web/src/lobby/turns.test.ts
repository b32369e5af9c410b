import { expect, test, vi } from "vitest";
import type { GameSummary } from "../protocol.generated";
import { byUrgency } from "./turns";

vi.mock("../state/session", () => ({ me: { value: { id: 1 } } }));

const game = (id: string, users: number[], to_move: number | null, deadline: number | null) =>
  ({
    id,
    players: users.map((user) => ({ id: user, name: `user${user}` })),
    to_move,
    deadline,
  }) as GameSummary;

test("live games come first, then those that wait for the user by deadline, whichever seat is theirs", () => {
  const games = [
    game("live", [1, 2], null, null),
    game("mine soon", [2, 1], 1, 200),
    game("mine later", [1, 2], 0, 300),
    game("mine untimed", [1, 2], 0, null),
    game("alone", [1, 1], null, null),
    game("theirs soonest", [2, 1], 0, 100),
    game("theirs untimed", [1, 2], 1, null),
  ];
  expect(byUrgency(games.toReversed())).toEqual(games);
});
