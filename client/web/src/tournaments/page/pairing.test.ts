import { expect, test } from "vitest";
import { board } from "../../testing/tournaments";
import { mostRounds, withExchange, withRealBoard } from "./pairing";

const boards = [
  board(1, "ada", "ben", { fixed: true, over_the_board: true }),
  board(2, "cy", "di"),
  board(3, "Computer-3", "eve", { computer: 0 }),
];
const kept = { players: ["ada", "ben"], over_the_board: true };

test("two players of one board exchange seats, and boards that were fixed stay so", () => {
  expect(withExchange(boards, [1, 0], [1, 1])).toEqual([
    kept,
    { players: ["di", "cy"], over_the_board: false },
  ]);
});

test("the computer's opponent is asked for like a bye", () => {
  const pairs = withExchange(boards, [1, 0], [2, 1]).map(({ players }) => players);
  expect(pairs).toEqual([
    ["ada", "ben"],
    ["eve", "di"],
    ["cy", null],
  ]);
});

test("a board that moves to a real one is fixed", () => {
  const moved = boards.slice(1, 2).flatMap((second) => withRealBoard(boards, second, true));
  expect(moved).toEqual([kept, { players: ["cy", "di"], over_the_board: true }]);
});

test("an odd field has as many rounds as players, and an even one a round less", () => {
  expect([2, 3, 4, 5].map(mostRounds)).toEqual([1, 3, 3, 5]);
});
