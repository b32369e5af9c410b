import { expect, test } from "vitest";
import { CATALOG } from "../../testing/catalog";
import { EVENTS, tournament } from "../../testing/tournaments";
import { changesBetween, type Draft, draftOf, newDraft, planOf, readOpening } from "./draft";

const view = tournament({ starts_at: 1_800_000_012_345, openings: [{ name: null, moves: ["h8", "a1"] }] });
const before = draftOf(CATALOG, EVENTS, view);
const sent = (change: Partial<Draft>) =>
  changesBetween(planOf(CATALOG, before), planOf(CATALOG, { ...before, ...change }));

test("the form holds a tournament's own settings, and an edit sends only what has changed", () => {
  expect(planOf(CATALOG, before)).toMatchObject({
    settings: view.settings,
    starts_at: 1_800_000_000_000,
    openings: ["h8 a1"],
  });
  expect(sent({})).toEqual({});
  expect(sent({ pause: 30, helpers: "ada, ben" })).toEqual({ pause: 30, helpers: ["ada", "ben"] });
});

test("another format sends its cycles and the tie-breaks on screen, and no rounds", () => {
  expect(sent({ format: "round_robin" })).toEqual({
    format: "round_robin",
    cycles: 1,
    tiebreaks: ["buchholz", "wins"],
  });
});

test("a rated tournament has no guests, and one on real boards has no ratings and no computer", () => {
  const blank = newDraft(CATALOG, EVENTS);
  const rated = { ...blank, game: { ...blank.game, rated: true }, computer: true };
  expect(planOf(CATALOG, rated)).toMatchObject({ guests: false, computer: true, settings: { rated: true } });
  expect(planOf(CATALOG, { ...rated, over_the_board: true })).toMatchObject({
    guests: true,
    computer: false,
    settings: { rated: false },
  });
});

test("a named opening is centered on any board, and moves must be distinct points of it", () => {
  expect(readOpening(EVENTS, " ｄ4", 19)).toEqual({ name: "D4", moves: ["j10", "j11", "k11"] });
  expect(readOpening(EVENTS, "H8h9, i9", 15)).toEqual({ name: null, moves: ["h8", "h9", "i9"] });
  for (const text of ["", "h8 h8", "h8 p1", "h16", "h", "花月"])
    expect(readOpening(EVENTS, text, 15)).toBeUndefined();
});
