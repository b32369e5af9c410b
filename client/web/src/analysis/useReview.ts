import { useMemo } from "preact/hooks";
import type { Judgment, Review } from "../protocol.generated";
import type { AnalysisGame } from "./analysisGame";
import { pathTo, type TreeNode } from "./tree";
import { useEngine } from "./useEngine";

export interface FinishedReview {
  review: Review;
  /** The tree's node for each of the review's moves, in the same order. */
  nodes: TreeNode[];
  judgments: Map<TreeNode, Judgment>;
}

/** The review of the line that ends at `game.reviewed`. */
export function useReview(game: AnalysisGame, isAllowed: boolean) {
  const end = game.reviewed.value;
  const position = end && isAllowed ? game.positionAt(end) : undefined;
  const played = end ? pathTo(end).filter((node) => node.color) : [];
  const nodes = played.slice(played.length - (position?.setup.moves.length ?? 0));
  // Stones that were placed before a swap, or picked from proposals, are not marked as mistakes.
  const lastChoice = nodes.findLastIndex((node) => node.choices?.length);
  const unjudged = Math.min(10, lastChoice + 1 + +!!nodes[lastChoice]?.choices?.at(-1)?.points?.length);
  const { answer, error, retry } = useEngine(position && { type: "review", position, unjudged });

  // biome-ignore lint/correctness/useExhaustiveDependencies: the nodes change only with the answer or the line
  const finished = useMemo((): FinishedReview | undefined => {
    if (answer?.type !== "review") return undefined;
    const { review } = answer;
    return {
      review,
      nodes,
      judgments: new Map(review.moves.map((move, index) => [nodes[index] as TreeNode, move])),
    };
  }, [answer, end]);
  const progress = answer?.type === "review_progress" ? answer.done / answer.total : 0;
  return {
    retry,
    error,
    finished,
    progress: position && !finished && !error ? progress : undefined,
    /** Its place in the server's queue, while it waits. */
    place: answer?.type === "review_progress" ? answer.place : null,
  };
}
