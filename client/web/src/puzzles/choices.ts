// What kind of puzzle the user wants next. It is remembered in the browser.

import { signal } from "@preact/signals";
import type { PuzzleCatalog } from "../protocol.generated";
import { readStored, writeStored } from "../state/storage";

/** An empty string stands for any. `difficulty` is added to the user's rating. */
export interface Choices {
  rule: string;
  goal: string;
  theme: string;
  difficulty: number;
}

export const ANY: Choices = { rule: "", goal: "", theme: "", difficulty: 0 };
export const DIFFICULTIES = { easiest: -600, easier: -300, normal: 0, harder: 300, hardest: 600 } as const;

/** A newcomer begins with the easiest wins by fours. */
export const FIRST_PUZZLES = `/puzzles?goal=fours&difficulty=${DIFFICULTIES.easiest}`;

const KEY = "puzzles.choices";

export const choices = signal<Choices>({ ...ANY, ...readStored<Partial<Choices>>(KEY) });

export function choose(change: Partial<Choices>): void {
  choices.value = { ...choices.peek(), ...change };
  writeStored(KEY, choices.peek());
}

/** The choices that a link makes, if it makes any. It drops the others, which might leave no puzzle. */
export function choicesIn(query: Record<string, string>): Partial<Choices> | undefined {
  const { rule = "", goal = "", theme = "", difficulty } = query;
  if (!(rule || goal || theme || difficulty)) return;
  return difficulty ? { rule, goal, theme, difficulty: Number(difficulty) } : { rule, goal, theme };
}

/** Leaves out whatever this server does not offer, as an old link or an old visit may ask for. */
export function offered({ rule, goal, theme, difficulty }: Choices, catalog: PuzzleCatalog): Choices {
  const among = (values: string[], value: string) => (values.includes(value) ? value : "");
  return {
    rule: among(catalog.rules, rule),
    goal: among(catalog.goals, goal),
    theme: among(catalog.themes, theme),
    difficulty: Object.values(DIFFICULTIES).find((known) => known === difficulty) ?? 0,
  };
}

export const queryFor = (wanted: Choices): string =>
  String(new URLSearchParams(Object.entries(wanted).filter(([, value]) => value)));
