import { expect, test } from "vitest";
import type { TournamentChanged, Wall, WallBoard } from "../protocol.generated";
import { board, standing, tournament } from "../testing/tournaments";
import { applyChange, applyWall } from "./changes";

const view = tournament({
  standings: [standing(1, "ada"), standing(2, "ben"), standing(3, "cy")],
  boards: [board(1, "ada", "ben"), board(2, "cy", null)],
});

function change(parts: Partial<TournamentChanged>): TournamentChanged {
  const nothing = { entrants: [], gone: [], ranks: [], boards: [], invited: null, message: null, log: [] };
  return { type: "tournament_changed", tournament: view, earlier_boards: [], ...nothing, ...parts };
}

test("a result reorders the standings, keeps what has not changed, and may arrive twice", () => {
  const result = change({
    ranks: [
      [2, 1, 1, [0.5, 1]],
      [1, 3, 0, [1, 0]],
    ],
    boards: [board(1, "ada", "ben", { scores: [0, 1] })],
  });
  const after = applyChange(view, result);
  expect(after.standings.map(({ name }) => name)).toEqual(["ben", "cy", "ada"]);
  expect(after.standings[0]?.tiebreaks).toEqual({ buchholz: 0.5, wins: 1 });
  expect(after.standings[1]).toBe(view.standings[2]);
  expect(after.boards[0]?.scores).toEqual([0, 1]);
  expect(after.boards[1]).toBe(view.boards[1]);
  expect(applyChange(after, result)).toEqual(after);
});

test("players come and go, and a new round replaces every board", () => {
  const after = applyChange(
    view,
    change({
      tournament: { ...view, round: 2 },
      entrants: [standing(4, "di")],
      gone: [2],
      boards: [board(1, "cy", "ada")],
    }),
  );
  expect(after.standings.map(({ name }) => name)).toEqual(["ada", "cy", "di"]);
  expect(after.boards.map(({ players }) => players)).toEqual([["cy", "ada"]]);
});

test("the wall adds moves, takes them back, and starts afresh when it is whole", () => {
  const game = (game: string, keep: number, ...moves: string[]) => ({ game, keep, moves }) as WallBoard;
  const wall = (whole: boolean, ...boards: WallBoard[]) =>
    ({ whole, boards, earlier_boards: [] as WallBoard[] }) as Wall;
  const first = applyWall(new Map(), wall(true, game("a", 0, "h8", "i9"), game("b", 0)), 1);
  const second = applyWall(first, wall(false, game("a", 1, "h9", "j7")), 2);
  expect(second.get("a")).toMatchObject({ moves: ["h8", "h9", "j7"], heardAt: 2 });
  expect(second.get("b")).toBe(first.get("b"));
  expect([...applyWall(second, wall(true, game("c", 0)), 3).keys()]).toEqual(["c"]);
});
