import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Failure } from "../net/failure";
import type { AttemptResult, PuzzleView } from "../protocol.generated";
import { MOST_KEPT, restoreLine, storeLine } from "./lines";
import { BEAT, Solving } from "./solving";
import { feedbackOn } from "./words";

const PROGRESS = { tries: 0, solved: false, hinted: false, revealed: false, rating_change: null };
const STANDING = {
  progress: PROGRESS,
  solver: { rating: 1500, deviation: 350, provisional: true, streak: 0, best_streak: 0 },
  themes: [],
};
// White's e6 is the last move, so Black is to move.
const PUZZLE: PuzzleView = {
  id: "p1",
  position: {
    rule: "renju",
    size: 9,
    setup: { black: ["d5", "e5", "f5"], white: ["d4"], first: "white", moves: ["e6"] },
  },
  goal: "fours",
  rating: 900,
  source: "stock",
  rated: true,
  forbidden: ["a1"],
  themes: [],
  progress: PROGRESS,
  game: null,
};

const answer = (parts: Partial<AttemptResult>): AttemptResult => ({
  ...STANDING,
  status: "continue",
  reply: null,
  forbidden: [],
  fault: null,
  refutation: null,
  winning_line: [],
  ...parts,
});
const ANSWERS: Record<string, AttemptResult> = {
  c5: answer({ reply: "b5", forbidden: ["a2"] }),
  "c5 b5 g5": answer({ status: "solved", winning_line: ["c5", "d5", "e5", "f5", "g5"] }),
  "c5 b5 h1": answer({ status: "failed", fault: "not_a_four", refutation: "g5" }),
};

function sitDown(user = 1) {
  const sounds: string[] = [];
  const server = {
    attempt: vi.fn(async (_: string, moves: string[]) => {
      return ANSWERS[moves.join(" ")] ?? Promise.reject(new Failure("move_unsettled"));
    }),
    hint: vi.fn(async () => ({ ...STANDING, point: "g5" })),
    solution: vi.fn(async () => ({ ...STANDING, moves: ["c5", "b5", "g5"], winning_line: [] })),
    position: vi.fn(),
    puzzle: vi.fn(async () => ({ ...PUZZLE, progress: { ...PROGRESS, solved: true } })),
  };
  const solving = new Solving(PUZZLE, {
    user,
    server,
    onSound: (name) => sounds.push(name),
    onStanding() {},
  });
  async function play(points: string): Promise<void> {
    for (const point of points.split(" ")) {
      solving.play(point);
      await vi.runAllTimersAsync();
    }
  }
  return { solving, server, sounds, play };
}

beforeEach(() => {
  const stored = new Map<string, string>();
  vi.stubGlobal("localStorage", { getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) });
  vi.useFakeTimers();
});
afterEach(() => vi.useRealTimers());

test("the stone is shown at once, and the reply after a beat", async () => {
  const { solving, sounds } = sitDown();
  expect(solving.color).toBe("black");
  solving.play("c5");
  await vi.advanceTimersByTimeAsync(BEAT - 1);
  expect([solving.setup.moves, solving.awaitsMove]).toEqual([["e6", "c5"], false]);
  await vi.advanceTimersByTimeAsync(1);
  expect(solving.line.value).toEqual({ moves: ["c5", "b5"], forbidden: ["a2"] });
  expect([solving.awaitsMove, sounds]).toEqual([true, ["move", "move"]]);
});

test("a wrong move is explained and leaves the line, so that the next try goes on from before it", async () => {
  const { solving, sounds, play } = sitDown();
  await play("c5 h1");
  expect(feedbackOn(PUZZLE, solving.line.value)).toEqual({
    tone: "bad",
    title: "h1 does not work",
    text: "It makes neither five nor a four, so White need not block. White answers g5.",
  });
  await play("g5");
  expect([solving.moves, solving.line.value.end]).toEqual([["c5", "b5", "g5"], "solved"]);
  expect(sounds.filter((name) => name !== "move")).toEqual(["loss", "win"]);
});

test("a second press sends nothing, during the request or after a wrong move", async () => {
  const { solving, server, play } = sitDown();
  solving.play("c5");
  solving.hint();
  await play("c5 h1 h1");
  expect(server.attempt.mock.calls.map(([, moves]) => moves.join(" "))).toEqual(["c5", "c5 b5 h1"]);
  expect(server.hint).not.toHaveBeenCalled();
});

test("a move that cannot be settled is taken back, and is no failure", async () => {
  const { solving, sounds, play } = sitDown();
  await play("c5 i9");
  expect(solving.line.value).toEqual({ moves: ["c5", "b5"], forbidden: ["a2"] });
  expect(solving.error.value).toMatchObject({ code: "move_unsettled" });
  expect([solving.awaitsMove, sounds.includes("loss")]).toEqual([true, false]);
});

test("a move stays on the board and is sent again until the server is reached", async () => {
  const { solving, server } = sitDown();
  server.attempt.mockRejectedValueOnce(new Failure("offline"));
  solving.play("c5");
  await vi.advanceTimersByTimeAsync(0);
  expect([solving.moves, solving.error.value]).toMatchObject([["c5"], { code: "offline" }]);
  await vi.runAllTimersAsync();
  expect([solving.moves, solving.error.value]).toEqual([["c5", "b5"], undefined]);
});

test("a line that the server has forgotten starts again", async () => {
  const { solving, server, play } = sitDown();
  await play("c5");
  server.attempt.mockRejectedValueOnce(new Failure("wrong_line"));
  await play("g5");
  expect(solving.line.value).toEqual({ moves: [], forbidden: ["a1"] });
});

test("a reload keeps the line and sends the move that it cut short, for the same user only", async () => {
  const before = sitDown();
  const leave = before.solving.open();
  before.solving.play("c5");
  leave();
  await vi.runAllTimersAsync();
  expect(before.sounds).toEqual(["move"]);
  expect(sitDown(2).solving.moves).toEqual([]);
  const { solving } = sitDown();
  solving.open();
  await vi.runAllTimersAsync();
  expect(solving.moves).toEqual(["c5", "b5"]);
});

test.each([
  ["c5", "", ["c5"]],
  ["g5", "c5", []],
  ["e6", "", []],
  ["j1", "", []],
  ["c05", "", []],
])("a first move at %s, after '%s', sends %j", async (first, played, sent) => {
  if (played) await sitDown().play(played);
  const { solving, server } = sitDown();
  solving.open(first);
  expect(server.attempt.mock.calls.flatMap(([, moves]) => moves)).toEqual(sent);
});

test("a hint lasts until a move is judged", async () => {
  const { solving, play } = sitDown();
  await solving.hint();
  expect(solving.line.value.hint).toBe("g5");
  await play("c5");
  expect(solving.line.value.hint).toBeUndefined();
});

test("the solution can be stepped through, and then the puzzle started again", async () => {
  const { solving } = sitDown();
  await solving.reveal();
  const shownAfter = (count: number) => {
    solving.step(count);
    return solving.setup.moves.join(" ");
  };
  expect([-1, 2, 4].map(shownAfter)).toEqual(["e6", "e6 c5 b5", "e6 c5 b5 g5"]);
  expect(solving.awaitsMove).toBe(false);
  solving.restart();
  expect([solving.moves, solving.awaitsMove]).toEqual([[], true]);
});

test("the rating's change is news only in the answer that brought it", async () => {
  const { solving, server, play } = sitDown();
  const progress = { ...PROGRESS, tries: 1, rating_change: -12 };
  server.attempt.mockResolvedValue(answer({ status: "failed", progress }));
  await play("a2");
  expect(solving.isJustRated.value).toBe(true);
  await play("a3");
  expect(solving.isJustRated.value).toBe(false);
});

test("only the latest lines are kept", () => {
  for (let index = 0; index <= MOST_KEPT; index++) storeLine(`${index}`, { moves: [], forbidden: [] });
  expect(["0", "1"].map((name) => !!restoreLine(name))).toEqual([false, true]);
});

test("a second tab follows the first, without sounding or sending its moves", async () => {
  const [first, second] = [sitDown(), sitDown()];
  first.solving.play("c5");
  await second.solving.followOtherTab();
  expect(second.solving.moves).toEqual([]);

  await vi.runAllTimersAsync();
  await first.play("g5");
  await second.solving.followOtherTab();
  expect(second.solving.line.value).toMatchObject({ moves: ["c5", "b5", "g5"], end: "solved" });
  expect(second.solving.isKnown).toBe(true);
  expect(second.sounds).toEqual([]);
  expect(second.server.attempt).not.toHaveBeenCalled();
});

test("a line is not drawn on another position that has the same day's id", () => {
  const options = { user: 1, server: sitDown().server, onSound() {}, onStanding() {} };
  const daily = { ...PUZZLE, id: "daily-2026-03-14" };
  const other = { ...daily, position: { ...daily.position, size: 15 } };
  new Solving(daily, options).play("c5");
  expect([daily, other].map((puzzle) => new Solving(puzzle, options).moves)).toEqual([["c5"], []]);
});
