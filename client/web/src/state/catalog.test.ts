import { expect, test } from "vitest";
import { CATALOG } from "../testing/catalog";
import { withoutUnknown } from "./catalog";

test("a newer server's rules, openings, foul modes and presets are left out", () => {
  const preset = { id: "gomoku", rule: "freestyle", opening: "free", fouls: "refuse", size: 15 };
  const newer = {
    ...CATALOG,
    rules: [
      ...CATALOG.rules.map((rule) => ({ ...rule, foul_modes: [...rule.foul_modes, "warn"] })),
      { id: "caro", fouls_for: [], foul_modes: ["refuse"], allows_pass: false },
    ],
    openings: [...CATALOG.openings, { id: "swap5", swaps: true, sizes: [15] }],
    presets: [
      ...CATALOG.presets,
      ...[{ id: "blitz" }, { rule: "caro" }, { opening: "swap5" }, { fouls: "warn" }].map((change) => ({
        ...preset,
        ...change,
      })),
    ],
  };
  expect(withoutUnknown(newer)).toEqual(CATALOG);
});
