import { useEffect, useMemo, useState } from "preact/hooks";
import type { Judgment, Review } from "../protocol.generated";
import type { Study } from "./study";
import { pathTo, type Step } from "./tree";
import { useEngine } from "./useEngine";

export interface Reviewed {
  review: Review;
  /** The step that each of the review's moves is. */
  steps: Step[];
  judgments: Map<Step, Judgment>;
}

/** The review of the line that was being looked at when `begin` was called. */
export function useReview(study: Study, isAllowed: boolean, atOnce: boolean) {
  const [asked, setAsked] = useState<{ study: Study; end?: Step }>();
  const begin = () => setAsked({ study, end: study.line.value.at(-1) });
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each study
  useEffect(() => void (atOnce && begin()), [study, atOnce]);

  const end = asked?.study === study ? asked.end : undefined;
  const position = end && isAllowed ? study.positionAt(end) : undefined;
  const played = end ? pathTo(end).filter((step) => step.color) : [];
  const steps = played.slice(played.length - (position?.setup.moves.length ?? 0));
  const choosing = steps.findLastIndex((step) => step.choices?.length);
  const unjudged = Math.min(10, choosing + 1 + +!!steps[choosing]?.choices?.at(-1)?.points?.length);
  const { answer, error, retry } = useEngine(position && { type: "review", position, unjudged });

  // biome-ignore lint/correctness/useExhaustiveDependencies: the steps are those that were answered
  const reviewed = useMemo((): Reviewed | undefined => {
    if (answer?.type !== "review") return undefined;
    const { review } = answer;
    return {
      review,
      steps,
      judgments: new Map(review.moves.map((move, index) => [steps[index] as Step, move])),
    };
  }, [answer]);
  const progress = answer?.type === "review_progress" ? answer.done / answer.total : 0;
  return {
    isCurrent: reviewed && end === study.line.value.at(-1),
    begin,
    retry,
    error,
    reviewed,
    progress: position && !reviewed && !error ? progress : undefined,
  };
}
