import { expect, test } from "vitest";
import type { ClosedSeek, SeekView } from "../protocol.generated";
import { closingText } from "./closings";

const challenge = { kind: "user", user: { name: "ada" }, opponent: "bo" } as SeekView;
const told = (reason: ClosedSeek["reason"], cause: string | null = null) =>
  [true, false].map((isOwn) => closingText(challenge, isOwn, { seek: "id", reason, cause, game: null }));

test("whoever closed a challenge is told nothing, and the other is", () => {
  expect(told("declined")).toEqual(["bo declined.", undefined]);
  expect(told("canceled")).toEqual([undefined, "The challenge from ada was withdrawn."]);
});

test("both are told why the server closed it, in different words for each cause", () => {
  expect(told("expired", "away")).toEqual([
    "Your challenge to bo lapsed, because you were offline.",
    "The challenge from ada lapsed, because they went offline.",
  ]);
  const causes = ["playing", "away", "old", "blocked", "account_closed", "unheard_of"];
  expect(new Set(causes.flatMap((cause) => told("canceled", cause))).size).toBe(2 * causes.length);
});

test("a cause from a later server, or none, is still news", () => {
  expect(told("canceled", "unheard_of")[0]).toBe("Your challenge to bo is no longer open.");
  expect(closingText(challenge, false)).toBe("The challenge from ada is no longer open.");
});
