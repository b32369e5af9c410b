// The lessons' positions to play. The server has them in teaching order, with ids like `lesson-five-1`.

import { useCallback } from "preact/hooks";
import type { PuzzleView } from "../protocol.generated";
import { api } from "../puzzles/api";
import { catalog } from "../state/catalog";
import { me } from "../state/session";
import { useFresh } from "../ui/fresh";
import diagrams from "./diagrams.json";

export type Topic = keyof typeof diagrams;
export const TOPICS = Object.keys(diagrams) as Topic[];

export interface Exercise {
  /** Such as `five-1`. */
  name: string;
  lesson: string;
  number: number;
  topic: Topic;
  path: string;
  puzzle: PuzzleView;
}

/** Leaves out a position whose lesson this page does not have. */
function exercisesOf(puzzles: PuzzleView[]): Exercise[] {
  return puzzles.flatMap((puzzle) => {
    const [, lesson = "", number] = puzzle.id.split("-");
    const topic = TOPICS.find((known) => lesson in diagrams[known]);
    const name = `${lesson}-${number}`;
    return topic
      ? { name, lesson, number: Number(number), topic, path: `/learn/${topic}/${name}`, puzzle }
      : [];
  });
}

/** The exercises, with the user's progress. There are none while the computer is off. */
export function useCourse(stamp?: unknown): { value?: Exercise[]; error?: unknown } {
  const user = catalog().puzzles && me.value?.id;
  return useFresh(
    useCallback(async () => (user ? exercisesOf((await api.lessons()).items) : undefined), [user]),
    stamp,
  );
}

export const isSolved = ({ puzzle }: Exercise) => puzzle.progress.solved;
