import { signal } from "@preact/signals";
import type { Opening, Rule, SeekRequest, SettingsOutput } from "../protocol.generated";
import { me } from "../state/session";
import { readStored, writeStored } from "../state/storage";

export const RULES: Rule[] = ["freestyle", "standard", "renju", "renju_both"];
export const OPENINGS: Opening[] = [
  "free",
  "center",
  "pro",
  "long_pro",
  "swap",
  "swap2",
  "rif",
  "yamaguchi",
  "soosorv8",
  "taraguchi10",
];
export const SIZES = Array.from({ length: 18 }, (_, index) => index + 5);
export const FOULS: SettingsOutput["fouls"][] = ["refuse", "lose", "claim"];
export const PRESETS = {
  casual: { rule: "freestyle", opening: "free" },
  gomoku: { rule: "standard", opening: "swap2" },
  rif: { rule: "renju", opening: "rif" },
  taraguchi: { rule: "renju", opening: "taraguchi10" },
} as const;

// These two only choose what the form shows. The server judges the settings.
export const hasSwaps = (opening: Opening) => OPENINGS.indexOf(opening) >= OPENINGS.indexOf("swap");
export const hasFouls = (rule: Rule) => rule.startsWith("renju");

export const CLOCKS = ["3+2", "5+3", "10+0", "15+10"];

/** The new-game form. `clock` is one of CLOCKS, "custom" or "none". */
interface Wishes {
  preset: keyof typeof PRESETS | "custom";
  rule: Rule;
  opening: Opening;
  fouls: SettingsOutput["fouls"];
  clock: string;
  minutes: number;
  increment: number;
  size: number;
  seat: 0 | 1 | null;
  rated: boolean;
  /** These three are each a level, or an engine's name. */
  level: number | string;
  blackComputer: number | string;
  whiteComputer: number | string;
  bots: boolean;
  fallback: boolean;
}

export const wishes = signal<Wishes>({
  preset: "casual",
  rule: "freestyle",
  opening: "free",
  fouls: "refuse",
  clock: "10+0",
  minutes: 30,
  increment: 5,
  size: 15,
  seat: null,
  rated: false,
  level: 3,
  blackComputer: 6,
  whiteComputer: 7,
  bots: false,
  fallback: true,
  ...readStored<Partial<Wishes>>("wishes"),
});

export function wish(change: Partial<Wishes>): void {
  wishes.value = { ...wishes.value, ...change };
  writeStored("wishes", wishes.value);
}

/** The wishes as far as they can be met: a rated game fixes some, and needs an account. */
export function granted(mayBeRated = true): Wishes {
  const { preset, rule, fouls } = wishes.value;
  const wanted: Wishes =
    preset === "custom"
      ? { ...wishes.value, fouls: hasFouls(rule) ? fouls : "refuse" }
      : { ...wishes.value, ...PRESETS[preset], fouls: "refuse", size: 15 };
  if (!wanted.rated || !mayBeRated || me.value?.guest !== false) return { ...wanted, rated: false };
  return { ...wanted, size: 15, seat: null, clock: wanted.clock === "none" ? "10+0" : wanted.clock };
}

export function settingsFor(mayBeRated: boolean): SettingsOutput {
  const { rule, opening, fouls, size, rated, ...time } = granted(mayBeRated);
  const [minutes = 0, increment = 0] =
    time.clock === "custom" ? [time.minutes, time.increment] : time.clock.split("+").map(Number);
  const clock = time.clock === "none" ? null : { initial: Math.round(minutes * 60), increment };
  return { rule, opening, fouls, size, clock, rated, setup: null };
}

export function seekRequest(opponent: NonNullable<SeekRequest["opponent"]>): Omit<SeekRequest, "id"> {
  const mayBeRated = opponent.kind !== "self" && opponent.kind !== "computer";
  const { seat, fallback, bots } = granted(mayBeRated);
  return {
    type: "seek",
    settings: settingsFor(mayBeRated),
    seat,
    opponent,
    computer_fallback: fallback,
    bots,
  };
}
