import type { Position, PositionView, PuzzleView } from "../protocol.generated";
import { colorToMove } from "./words";

/** A verdict waits no longer than this for its explanation. */
export const FOUL_PATIENCE = 1500;

export type AskRules = (position: Position) => Promise<PositionView>;

/** Where Black may not block the four that White has made with the last of `moves`, if it is such a four. */
export async function forcedFoul(
  { position }: PuzzleView,
  moves: string[],
  ask: AskRules,
): Promise<string | undefined> {
  const { rule, size, setup } = position;
  if (rule !== "renju" || colorToMove(setup) !== "white" || moves.length === 0) return;
  const after = (...more: string[]) =>
    ask({ rule, size, setup: { ...setup, moves: [...setup.moves, ...moves, ...more] } });

  async function find(): Promise<string | undefined> {
    const fouls = (await after()).next?.forbidden ?? [];
    const views = await Promise.all(fouls.map((point) => after("pass", point)));
    return fouls.find((_, index) => views[index]?.verdict?.winner === "white");
  }

  const tooLate = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), FOUL_PATIENCE));
  return Promise.race([find().catch(() => undefined), tooLate]);
}
