import { useState } from "preact/hooks";
import type { Value } from "../board/AnnotatedBoard";
import type { Analyzed, Color, LineView, Position, Stone } from "../protocol.generated";
import { preferences } from "../state/preferences";
import { chanceLabel } from "./outlook";
import { opposite } from "./tree";
import { useEngine } from "./useEngine";

export interface EngineAnalysis {
  /** Who is to move, unless there is nothing to search. */
  color?: Color;
  analysis?: Analyzed;
  error?: unknown;
  /** The line that is pointed at. */
  previewed?: LineView;
  preview(line?: LineView): void;
  retry(): void;
}

/** The engine's lines in a position, while the user has the engine on. A finished game is not `isSearchable`. */
export function useAnalysis(position: Position, isSearchable: boolean): EngineAnalysis {
  const isOn = isSearchable && preferences.value.engine;
  const { answer, error, retry } = useEngine(isOn ? { type: "analyze", position } : undefined);
  const [pointedAt, setPointedAt] = useState<string>();
  const analysis = answer?.type === "analysis" ? answer : undefined;
  const { first = "black", moves = [] } = position.setup ?? {};
  return {
    color: isSearchable ? (moves.length % 2 ? opposite(first) : first) : undefined,
    analysis,
    error,
    previewed: analysis?.lines.find((line) => line.moves[0] === pointedAt),
    preview: (line) => setPointedAt(line?.moves[0]),
    retry,
  };
}

/**
 * What the board shows of an analysis: one line as numbered stones, or each move's value. A forced win is
 * drawn unasked, unless the position `isAnnotated` with labels or marks that its stones would hide.
 */
export function engineMarks(
  { color, analysis, previewed }: EngineAnalysis,
  isAnnotated: boolean,
): { numbered?: Stone[]; values?: Value[] } {
  if (!color || !analysis) return {};
  const [best] = analysis.lines;
  const shown = previewed ?? (best?.outlook.winner && !isAnnotated ? best : undefined);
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
