import type { Stone } from "../protocol.generated";

/** The stones of a list of moves, each with its move's number. */
export function stonesOf(moves: string[]): (Stone & { number: number })[] {
  return moves
    .map((point, index) => ({ point, color: index % 2 ? "white" : "black", number: index + 1 }) as const)
    .filter((stone) => stone.point !== "pass");
}
