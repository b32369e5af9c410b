import type { GameSummary } from "../protocol.generated";
import { me } from "../state/session";
import { isComputer } from "../ui/users";

export type Seat = 0 | 1;
export const other = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

/** Users are compared by id, because a name can change in the middle of a game. */
export function mySeats(game: Pick<GameSummary, "players">): Seat[] {
  return ([0, 1] as const).filter((seat) => game.players[seat]?.id === me.value?.id);
}

/** Whether one person plays alone: on both seats, or against the computer. */
export function isSolo({ players: [first, second] }: Pick<GameSummary, "players">): boolean {
  return first?.id === second?.id || isComputer(first) || isComputer(second);
}
