import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Value } from "../board/AnnotatedBoard";
import type { Analyzed, Color, LineView, Position, Stone } from "../protocol.generated";
import { preferences } from "../state/preferences";
import { readStored, writeStored } from "../state/storage";
import { chanceLabel } from "./outlook";
import { opposite } from "./tree";
import { useEngine } from "./useEngine";

/** `central` is the most level in the square that opening rules keep the next stone in. */
export type Goal = "best" | "level" | "central";

interface Options {
  lines: number;
  goal: Goal;
}

const options = signal<Options>({ lines: 3, goal: "best", ...readStored<Partial<Options>>("engine") });

export function setOptions(change: Partial<Options>): void {
  options.value = { ...options.value, ...change };
  writeStored("engine", options.value);
}

// Its side, by the number of stones on the board.
const CENTRAL_SQUARES = [undefined, 3, 5, 7, 9] as const;

export interface EngineAnalysis extends Options {
  /** Who is to move, unless there is nothing to search. */
  color?: Color;
  /** The side of the central square, early in the opening. */
  square?: number;
  analysis?: Analyzed;
  error?: unknown;
  isThinking: boolean;
  isThinkingLonger: boolean;
  /** Begin to think longer, or stop and keep the result. */
  toggleLonger(): void;
  /** The line that is pointed at. */
  previewed?: LineView;
  preview(line?: LineView): void;
  retry(): void;
}

/** The engine's lines in a position, while the user has the engine on. A finished game is not `isSearchable`. */
export function useAnalysis(position: Position, isSearchable: boolean): EngineAnalysis {
  const { first = "black", moves = [], black = [], white = [] } = position.setup ?? {};
  const square = CENTRAL_SQUARES[black.length + white.length + moves.length];
  const { lines } = options.value;
  const goal = options.value.goal === "central" && !square ? "level" : options.value.goal;
  const question = { position, lines, level: goal !== "best", within: goal === "central" ? square : null };
  const key = isSearchable && preferences.value.engine && JSON.stringify(question);

  // Thinking longer is asked for one question. What was `known` stays until the engine has got further.
  const [asked, setAsked] = useState<{ key: unknown; known?: Analyzed; isStopped: boolean }>();
  const longer = asked?.key === key ? asked : undefined;
  if (asked && !longer) setAsked(undefined);
  const isWanted = !!key && !longer?.isStopped;
  const { answer, error, retry } = useEngine(
    isWanted ? { type: "analyze", ...question, longer: !!longer } : undefined,
  );
  const latest = answer?.type === "analysis" ? answer : undefined;
  const analysis = furthest(latest, longer?.known);
  const isThinking = isWanted && !error && !latest?.final;
  const isThinkingLonger = !!longer && isThinking;

  const [pointedAt, setPointedAt] = useState<string>();
  return {
    lines,
    goal,
    square,
    color: isSearchable ? (moves.length % 2 ? opposite(first) : first) : undefined,
    analysis,
    error,
    isThinking,
    isThinkingLonger,
    toggleLonger() {
      setAsked({ key, known: analysis && { ...analysis, place: null }, isStopped: isThinkingLonger });
      retry();
    },
    previewed: analysis?.lines.find((line) => line.moves[0] === pointedAt),
    preview: (line) => setPointedAt(line?.moves[0]),
    retry,
  };
}

/** A proof ends a search early, so it counts for more than depth. */
function furthest(latest?: Analyzed, known?: Analyzed): Analyzed | undefined {
  if (!latest || !known) return latest ?? known;
  const isFurther = latest.depth >= known.depth || latest.lines.every((line) => line.outlook.winner);
  return isFurther ? latest : { ...known, place: latest.place };
}

/**
 * What the board shows of an analysis: one line as numbered stones, or each move's value. A forced win is
 * drawn unasked, unless the position `isAnnotated` with labels or marks that its stones would hide.
 */
export function engineMarks(
  { color, goal, analysis, previewed }: EngineAnalysis,
  isAnnotated: boolean,
): { numbered?: Stone[]; values?: Value[] } {
  if (!color || !analysis) return {};
  const [best] = analysis.lines;
  const shown = previewed ?? (goal === "best" && best?.outlook.winner && !isAnnotated ? best : undefined);
  if (shown)
    return {
      numbered: shown.moves.map((point, ply) => ({ point, color: ply % 2 ? opposite(color) : color })),
    };
  return {
    values: analysis.lines.map(({ moves: [point = ""], outlook }, rank) => ({
      point,
      text: chanceLabel(outlook, color),
      isBest: rank === 0,
    })),
  };
}
