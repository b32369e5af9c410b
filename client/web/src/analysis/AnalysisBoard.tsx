import { AnnotatedBoard } from "../board/AnnotatedBoard";
import { stonesOf } from "../board/stones";
import type { Judgment, PositionView } from "../protocol.generated";
import { preferences } from "../state/preferences";
import type { AnalysisGame } from "./analysisGame";
import { isFork, numberIn, pathTo, toMove } from "./tree";
import { type EngineAnalysis, engineMarks } from "./useAnalysis";

interface Props {
  game: AnalysisGame;
  positionView?: PositionView;
  isOver: boolean;
  engine: EngineAnalysis;
  judgment?: Judgment;
  onPlace(point: string): void;
}

export function AnalysisBoard({ game, positionView, isOver, engine, judgment, onPlace }: Props) {
  const { numbers, coordinates } = preferences.value;
  const { size, setup } = game.position.value;
  const { current } = game;
  const color = toMove(setup);
  const { labels = [] } = current;
  const { numbered, values } = engineMarks(engine, labels.length > 0);
  const path = pathTo(current);
  const numberOf = new Map(path.map((node) => [node.point, numberIn(path, node)]));
  const stones = stonesOf(setup.moves, setup).map((stone) => ({
    ...stone,
    label: numbers && !numbered ? numberOf.get(stone.point) : undefined,
  }));
  const variations = isFork(current) ? current.children : [];
  return (
    <AnnotatedBoard
      size={size}
      stones={stones}
      coordinates={coordinates}
      lastMove={current.point ?? undefined}
      winningLine={positionView?.verdict?.line}
      crossed={isOver ? undefined : positionView?.next?.forbidden}
      ringed={judgment?.better.slice(0, 1)}
      numbered={numbered}
      values={values}
      labels={labels}
      variations={variations.flatMap(({ point }) => point ?? [])}
      placing={isOver ? undefined : color}
      onPlace={onPlace}
    />
  );
}
