import type { DecisionInput, OpeningSoFarInput } from "../protocol.generated";
import type { AnalysisGame } from "./analysisGame";
import { pathTo, type TreeNode } from "./tree";

/** Where a new game starts. With `isDecided`, what was decided after that node's stone stands too. */
export interface StartingPoint {
  node: TreeNode;
  isDecided: boolean;
}

/** The game's opening, with the decisions made up to a point. The server works out what is left of it. */
export function openingAt(
  game: AnalysisGame,
  { node, isDecided }: StartingPoint,
): OpeningSoFarInput | undefined {
  const { opening } = game.info.value;
  if (!opening || opening === "free") return undefined;
  const moves = pathTo(node).filter(({ color }) => color);
  const decisions = moves.flatMap((move, index): DecisionInput[] =>
    move === node && !isDecided
      ? []
      : (move.choices ?? []).map(({ seat: _, ...choice }) => ({ ...choice, after: index + 1 })),
  );
  return { name: opening, decisions };
}
