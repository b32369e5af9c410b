// Where the user has got to in their latest puzzles. It is kept in the browser, for Back and for a reload.

import { readStored, watchStored, writeStored } from "../state/storage";

export interface WrongMove {
  point: string;
  fault: string | null;
  refutation: string | null;
}

export interface Line {
  /** The sound moves so far, with the replies. */
  moves: string[];
  /** Where the solver may not play next. */
  forbidden: string[];
  /** A move that is on the board, and has no answer yet. */
  sent?: string;
  /** The move just tried. It is not in `moves`, so the solver can play another at once. */
  wrong?: WrongMove;
  /** Where Black could not block White's last four, because that is a foul. */
  foul?: string;
  hint?: string;
  end?: "solved" | "revealed";
  winningLine?: string[];
}

const KEY = "puzzles.lines";
export const MOST_KEPT = 30;

/** Each user sees a puzzle their own way round, and so has a line of their own. */
export const lineName = (user: number, puzzle: string) => `${user} ${puzzle}`;

const kept = () => readStored<[string, Line][]>(KEY) ?? [];

export const restoreLine = (name: string): Line | undefined => kept().find(([key]) => key === name)?.[1];

export const watchLines = (listener: () => void) => watchStored(KEY, listener);

export function storeLine(name: string, line: Line): void {
  writeStored(KEY, [[name, line], ...kept().filter(([key]) => key !== name)].slice(0, MOST_KEPT));
}
