import type { Choice, DecisionInput, Record as GameRecord, OpeningSoFarInput } from "../protocol.generated";
import type { AnalysisGame } from "./analysisGame";
import type { Position } from "./link";
import { pathTo, type TreeNode } from "./tree";

/** Where a new game starts. With `isDecided`, what was decided after that node's stone stands too. */
export interface StartingPoint {
  node: TreeNode;
  isDecided: boolean;
}

/** What a new game takes over from a record or a study. */
export interface Start extends Pick<GameRecord, "fouls" | "clock"> {
  position: Position;
  opening?: OpeningSoFarInput;
}

/** An opening with what was decided after each stone. The server works out what is left of it. */
export function openingAfter(
  name: GameRecord["opening"],
  choices: Choice[][],
): OpeningSoFarInput | undefined {
  if (!name || name === "free") return undefined;
  const decisions = choices.flatMap((made, index): DecisionInput[] =>
    made.map(({ seat: _, ...choice }) => ({ ...choice, after: index + 1 })),
  );
  return { name, decisions };
}

export function startAt(game: AnalysisGame, { node, isDecided }: StartingPoint): Start {
  const { opening, fouls, clock } = game.info.value;
  const moves = pathTo(node).filter(({ color }) => color);
  const choices = moves.map((move) => (move === node && !isDecided ? [] : (move.choices ?? [])));
  return { position: game.positionAt(node), opening: openingAfter(opening, choices), fouls, clock };
}
