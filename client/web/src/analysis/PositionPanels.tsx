import type { Position } from "../protocol.generated";
import { EngineLines } from "./EngineLines";
import type { EngineAnalysis } from "./useAnalysis";

interface Props {
  position: Position;
  /** Left out where there is no engine. */
  engine?: EngineAnalysis;
  /** Play these moves from the position. */
  onPlay(moves: string[]): void;
}

/** What is known of a position. */
export function PositionPanels({ engine, onPlay }: Props) {
  return engine ? <EngineLines engine={engine} onPlay={onPlay} /> : null;
}
