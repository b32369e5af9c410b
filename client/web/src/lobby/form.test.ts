import { expect, test } from "vitest";
import { CATALOG } from "../testing/catalog";
import { completeForm, constrain, type Form, settingsOf } from "./form";

const formOf = (saved: Partial<Form>, mayBeRated = true) =>
  constrain(CATALOG, completeForm(CATALOG, saved), mayBeRated);

test("a first visit gets the catalog's default game", () => {
  expect(settingsOf(CATALOG, formOf({}))).toEqual({
    rule: "freestyle",
    opening: "free",
    fouls: "refuse",
    size: 9,
    clock: { initial: 420, increment: 4 },
    rated: false,
    setup: null,
  });
});

test("a preset overrides the custom rules", () => {
  expect(formOf({ preset: "rif", rule: "freestyle", size: 13 })).toMatchObject({
    rule: "renju",
    opening: "rif",
    fouls: "lose",
    size: 15,
  });
});

test("a foul mode applies only to a rule that has it", () => {
  expect(formOf({ preset: "custom", rule: "renju", fouls: "lose" }).fouls).toBe("lose");
  expect(formOf({ preset: "custom", rule: "freestyle", fouls: "lose" }).fouls).toBe("refuse");
});

test("a rated game fixes the size and the seat, and needs a clock", () => {
  const saved = { preset: "custom", rated: true, size: 15, seat: 1, clock: "none" } as const;
  expect(formOf(saved)).toMatchObject({ rated: true, size: 13, seat: null, clock: "7+4" });
  expect(formOf({ ...saved, clock: "1+1" }).clock).toBe("1+1");
  expect(formOf(saved, false)).toMatchObject({ ...saved, rated: false });
});

test("a clock is a preset, custom minutes in whole seconds, or none", () => {
  const clockOf = (clock: string) => settingsOf(CATALOG, formOf({ clock, minutes: 4.1, increment: 7 })).clock;
  expect(["1+1", "custom", "none"].map(clockOf)).toEqual([
    { initial: 60, increment: 1 },
    { initial: 246, increment: 7 },
    null,
  ]);
});

test("saved choices that the catalog no longer offers fall back to its defaults", () => {
  const saved = { preset: "taraguchi", rule: "standard", opening: "swap2", clock: "3+2", level: 5 } as const;
  expect(completeForm(CATALOG, saved)).toEqual({ ...completeForm(CATALOG, {}), level: 5 });
});

test("a board that the opening does not fit gives way to the next that it does", () => {
  const sizeOf = (size: number) => formOf({ preset: "custom", opening: "rif", size }).size;
  expect([9, 13, 15, 19].map(sizeOf)).toEqual([13, 13, 15, 15]);
});

test("a custom clock that was stored out of range falls back to the default", () => {
  expect(formOf({ clock: "custom", minutes: 0, increment: 1000 })).toMatchObject({
    minutes: 30,
    increment: 5,
  });
});

test("a slow game may be rated, and days that were stored out of range fall back to the default", () => {
  const settingsFor = (days: number) => settingsOf(CATALOG, formOf({ clock: "days", days, rated: true }));
  expect(settingsFor(9)).toMatchObject({ clock: { days: 9 }, rated: true });
  expect([0, 10].map((days) => settingsFor(days).clock)).toEqual([{ days: 4 }, { days: 4 }]);
});
