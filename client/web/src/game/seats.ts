import type { GameSummary } from "../protocol.generated";
import { me } from "../state/session";
import { isComputer, nameOf } from "../ui/users";

export type Seat = 0 | 1;
export const other = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

const NAME_IN_SENTENCES = 17;

/** A player's name for use in a sentence. A long one is cut, so that the buttons below stay on a phone's screen. */
export function seatName({ players }: Pick<GameSummary, "players">, seat: number): string {
  const letters = [...nameOf(players[seat])];
  return letters.length > NAME_IN_SENTENCES
    ? `${letters.slice(0, NAME_IN_SENTENCES - 5).join("")}…`
    : letters.join("");
}

/** Users are compared by id, because a name can change in the middle of a game. */
export function mySeats(game: Pick<GameSummary, "players">): Seat[] {
  return ([0, 1] as const).filter((seat) => game.players[seat]?.id === me.value?.id);
}

/** Whether one person plays alone: on both seats, or against the computer. */
export function isSolo({ players: [first, second] }: Pick<GameSummary, "players">): boolean {
  return first?.id === second?.id || isComputer(first) || isComputer(second);
}
