import { expect, test } from "vitest";
import type { BoardView, LogEntry } from "../protocol.generated";
import { board, tournament } from "../testing/tournaments";
import { nameHas } from "../ui/longList";
import { namesIn } from "./names";
import { describeLogEntry, describeOwnPart, formatSeconds, highestScore } from "./words";

test.each<[BoardView, string]>([
  [board(1, "ada", "ben"), "You are playing ada on board 1."],
  [
    board(2, "ada", "ben", { over_the_board: true }),
    "Go to board 2. You play ada on a real board, and they open.",
  ],
  [board(1, "ben", null, { scores: [1, 0], outcome: "bye" }), "you sit it out and score 1."],
  [board(1, "ada", "ben", { scores: [0, 1], outcome: "forfeit" }), "because ada did not come."],
  [board(1, "ada", "ben", { scores: [1, 0], outcome: "forfeit" }), "You scored 0 against ada in round 1."],
  [board(1, "ada", "cy"), "You play from the next round on."],
])("a player is told what the round holds for them: %#", (own, text) => {
  expect(describeOwnPart(tournament({ boards: [own] }), 2, "active")).toContain(text);
});

test("the log names edited fields in words, and shows a kind of a later release as it is", () => {
  const entry = {
    by: "ada",
    round: null,
    board: null,
    players: [],
    scores: null,
    previous: null,
    id: 1,
    at: 0,
  };
  const said = (kind: LogEntry["kind"], text: string) => describeLogEntry({ ...entry, kind, text });
  expect(said("edited", "rounds late_entry")).toBe("ada changed: Rounds, Late entry.");
  expect(said("message", "{by} $&")).toBe("ada posted: {by} $&");
  expect(said("knocked_out", "")).toBe("knocked_out");
});

test("a span is said in the largest unit that divides it", () => {
  const said = [0, 90, 60, 7200, 604_800].map((seconds) => formatSeconds(seconds, "en"));
  expect(said).toEqual(["0 seconds", "90 seconds", "1 minute", "2 hours", "7 days"]);
});

test("a pasted list may be parted in any usual way, and a search ignores case and width", () => {
  expect(namesIn(" ada, ben\r\n小明、小红；ada\t\n")).toEqual(["ada", "ben", "小明", "小红"]);
  expect([nameHas("Ada", "ＡＤ "), nameHas("Ada", "b"), nameHas(null, "")]).toEqual([true, false, false]);
});

test.each([
  ["round_robin", 3, 6, 4],
  ["round_robin", 4, 6, 6],
  ["round_robin", 5, 2, 2],
  ["swiss", 3, 3, 3],
])("in a %s of %i players, %i rounds can score %i", (format, player_count, round, most) => {
  expect(highestScore({ format, player_count, round })).toBe(most);
});
