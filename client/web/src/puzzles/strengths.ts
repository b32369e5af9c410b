import type { PuzzleStrength } from "../protocol.generated";

/** Fewer puzzles than this say nothing about a theme. */
export const ENOUGH = 3;
const CLEAR_GAP = 50;

export interface Row extends PuzzleStrength {
  mark?: "weak" | "strong";
}

/**
 * A row for each of `ids`, weakest first, then those tried too little to tell. A mark compares it with the average of
 * the rows, and not with the user's rating, which lags behind while they improve.
 */
export function rowsOf(ids: string[], strengths: PuzzleStrength[]): Row[] {
  const known = strengths.filter(({ tried }) => tried > 0);
  const sum = (of: (row: PuzzleStrength) => number) => known.reduce((total, row) => total + of(row), 0);
  const average = sum((row) => row.performance * row.tried) / sum((row) => row.tried);
  const rows = known.map((row): Row => {
    const gap = row.tried >= ENOUGH ? row.performance - average : 0;
    return { ...row, mark: gap <= -CLEAR_GAP ? "weak" : gap >= CLEAR_GAP ? "strong" : undefined };
  });
  const measured = rows.filter(({ tried }) => tried >= ENOUGH);
  const rare = rows.filter(({ tried }) => tried < ENOUGH);
  const untried = ids.filter((id) => !known.some((row) => row.id === id));
  return [
    ...measured.sort((one, other) => one.performance - other.performance),
    ...rare.sort((one, other) => one.solved / one.tried - other.solved / other.tried),
    ...untried.map((id) => ({ id, tried: 0, solved: 0, performance: 0 })),
  ];
}
