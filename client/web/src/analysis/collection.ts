import { rest } from "../net/rest";
import type { Record as GameRecord } from "../protocol.generated";

// As JSON, the games of a large file are more than the server takes in one request.
const BATCH_LENGTH = 4_000_000;

/** The games in order, in runs whose JSON is at most `most` characters. A longer game is a run by itself. */
export function batches(games: GameRecord[], most = BATCH_LENGTH): GameRecord[][] {
  const all: GameRecord[][] = [];
  let room = 0;
  for (const game of games) {
    const { length } = JSON.stringify(game);
    if (length > room) {
      all.push([]);
      room = most;
    }
    all.at(-1)?.push(game);
    room -= length;
  }
  return all;
}

/** One SGF file with all of these games. */
export async function writeCollection(games: GameRecord[]): Promise<Blob> {
  const parts: Blob[] = [];
  for (const batch of batches(games)) parts.push(await rest.writeRecord({ games: batch }, "sgf"));
  return new Blob(parts, { type: parts[0]?.type });
}
