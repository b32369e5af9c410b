import { expect, test } from "vitest";
import type { AuditEntry, Conduct, ReportView } from "../protocol.generated";
import { actsFor, actsOn, undoOf } from "./acts";

const user = { id: 2, name: "Player-1", guest: false, bot: false };
const conduct = (changes: object = {}) =>
  ({ user, muted: false, sanctions: [], ...changes }) as unknown as Conduct;
const entry = (id: number, act: string, more = {}) => ({ id, act, ...more }) as AuditEntry;

test.each([
  [{}, "warn mute rename reset_password ban"],
  [{ muted: true, user: { ...user, guest: true } }, "warn mute unmute ban"],
  [{ user: { ...user, bot: true } }, "warn mute rename ban"],
  [{ banned: true }, "unban rename"],
  [{ protected: true }, ""],
  [{ deleted: true }, "ban"],
])("a user who is %o can be given: %s", (changes, acts) => {
  expect(actsOn(conduct(changes)).join(" ")).toBe(acts);
});

test.each([
  [{ kind: "line", game: { result: {} } }, "dismiss warn mute ban"],
  [{ kind: "name" }, "dismiss warn mute rename ban"],
  [{ kind: "game", game: { result: {} }, accused: null }, "dismiss void"],
  [{ kind: "game", game: { result: null } }, "dismiss warn mute ban"],
  [
    { kind: "game", game: { result: {} }, outcome: { act: "ban" }, accused: conduct({ banned: true }) },
    "void",
  ],
  [{ kind: "game", game: { result: {}, voided: true }, outcome: { act: "void" } }, "ban"],
  [{ kind: "game", game: { result: {} }, outcome: { act: "dismiss" } }, ""],
  [{ kind: "line", outcome: { act: "mute" } }, ""],
])("a report %o offers: %s", (report, acts) => {
  expect(actsFor({ accused: conduct(), ...report } as ReportView).join(" ")).toBe(acts);
});

test("only the latest act of its kind can be undone, and only while it is in force", () => {
  const sanctions = [
    entry(4, "rename", { user: "rude", detail: "Player-1" }),
    entry(3, "mute"),
    entry(2, "mute"),
    entry(1, "ban"),
  ];
  const now = conduct({ muted: true, sanctions });
  expect(sanctions.map((one) => undoOf(one, now))).toEqual([
    { act: "rename", name: "rude" },
    { act: "unmute" },
    undefined,
    undefined,
  ]);
});
