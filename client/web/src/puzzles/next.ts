import type { PuzzleView } from "../protocol.generated";
import { readStored, writeStored } from "../state/storage";
import { api } from "./api";
import { lineName, restoreLine, storeLine } from "./lines";

const KEY = "puzzles.latest";

/** The puzzle that the user left in the middle of their first attempt, if there is one. */
export async function unfinishedPuzzle(user: number): Promise<PuzzleView | undefined> {
  const id = readStored<string>(KEY) ?? "";
  const line = restoreLine(lineName(user, id));
  if (!line?.moves.length || line.end) return;
  const puzzle = await api.puzzle(id).catch(() => undefined);
  return puzzle?.rated ? puzzle : undefined;
}

export async function nextPuzzle(user: number, query: string): Promise<PuzzleView> {
  const puzzle = await api.next(query);
  // A mistake comes round until it is solved, and must not come with its solution on the board.
  const name = lineName(user, puzzle.id);
  if (restoreLine(name)?.end) storeLine(name, { moves: [], forbidden: puzzle.forbidden });
  writeStored(KEY, puzzle.id);
  return puzzle;
}
