import type { Catalog } from "../state/catalog";

const range = { min: 1, max: 100 };

/** This differs from the real catalog on purpose, so that a value written into the client fails a test. */
export const CATALOG: Catalog = {
  rules: [
    { id: "freestyle", fouls_for: [], foul_modes: ["refuse"], allows_pass: false },
    { id: "renju", fouls_for: ["black"], foul_modes: ["refuse", "lose"], allows_pass: true },
  ],
  openings: [
    { id: "free", swaps: false, sizes: [9, 13, 15] },
    { id: "rif", swaps: true, sizes: [13, 15] },
  ],
  foul_modes: ["refuse", "lose"],
  sizes: [9, 13, 15],
  presets: [
    { id: "casual", rule: "freestyle", opening: "free", fouls: "refuse", size: 9 },
    { id: "rif", rule: "renju", opening: "rif", fouls: "lose", size: 15 },
  ],
  clocks: [
    { id: "1+1", initial: 60, increment: 1 },
    { id: "7+4", initial: 420, increment: 4 },
  ],
  defaults: { rule: "freestyle", opening: "free", fouls: "refuse", size: 9, preset: "casual", clock: "7+4" },
  rated: {
    sizes: [13],
    opponents: ["anyone"],
    needs_clock: true,
    allows_seat_choice: false,
    allows_guests: false,
    allows_setup: false,
  },
  site: { name: "Test club", registration: true, guests: true, chat: true },
  puzzles: null,
  slow: {
    days: { min: 1, max: 9 },
    presets: [1, 4],
    default_days: 4,
    opponents: ["anyone", "user", "link"],
    seek_days: 5,
  },
  setup_openings: ["free"],
  limits: {
    initial: { min: 1, max: 3600 },
    increment: range,
    name_length: range,
    password_length: range,
    chat_length: range,
  },
};
