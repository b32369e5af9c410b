// Whose turn it is in the user's slow and untimed games.

import { isSolo, mySeats } from "../game/seats";
import type { GameSummary } from "../protocol.generated";

export const waitsForMe = (game: GameSummary) => mySeats(game).some((seat) => seat === game.to_move);

/**
 * Live games, then those that wait for the user, those played alone, and those that wait for the opponent.
 * Within each, the nearest deadline comes first.
 */
export function byUrgency(games: GameSummary[]): GameSummary[] {
  const rank = (game: GameSummary) =>
    isSolo(game) ? 2 : game.to_move === null ? 0 : waitsForMe(game) ? 1 : 3;
  const deadline = (game: GameSummary) => game.deadline ?? Number.MAX_SAFE_INTEGER;
  return games.toSorted((one, other) => rank(one) - rank(other) || deadline(one) - deadline(other));
}
