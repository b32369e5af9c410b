import { Board } from "../board/Board";
import { stonesOf } from "../board/stones";
import type { Judgment, LineView, PositionView } from "../protocol.generated";
import { preferences } from "../state/preferences";
import type { AnalysisGame } from "./analysisGame";
import { chanceLabel } from "./outlook";
import { isFork, numberIn, opposite, pathTo, toMove } from "./tree";

interface Props {
  game: AnalysisGame;
  positionView?: PositionView;
  isOver: boolean;
  lines: LineView[];
  preview?: LineView;
  judgment?: Judgment;
  onPlace(point: string): void;
}

export function AnalysisBoard({ game, positionView, isOver, lines, preview, judgment, onPlace }: Props) {
  const { numbers, coordinates } = preferences.value;
  const { size, setup } = game.position.value;
  const { current } = game;
  const color = toMove(setup);
  const shown = preview ?? (lines[0]?.outlook.winner ? lines[0] : undefined);
  const path = pathTo(current);
  const numberOf = new Map(path.map((node) => [node.point, numberIn(path, node)]));
  const stones = stonesOf(setup.moves, setup).map((stone) => ({
    ...stone,
    label: numbers && !shown ? numberOf.get(stone.point) : undefined,
  }));
  const variations = isFork(current) ? current.children : [];
  return (
    <Board
      size={size}
      stones={stones}
      coordinates={coordinates}
      lastMove={current.point ?? undefined}
      winningLine={positionView?.verdict?.line}
      crossed={isOver ? undefined : positionView?.next?.forbidden}
      ringed={judgment?.better.slice(0, 1)}
      numbered={shown?.moves.map((point, index) => ({ point, color: index % 2 ? opposite(color) : color }))}
      tags={
        shown
          ? []
          : [
              ...variations.flatMap(({ point }) => (point ? { point, text: "", kind: "variation" } : [])),
              ...(current.labels ?? []).map((label) => ({ ...label, kind: "note" })),
              ...lines.map(({ moves: [point = ""], outlook }, rank) => ({
                point,
                text: chanceLabel(outlook, color).replace("%", ""),
                kind: rank ? "option" : "best",
              })),
            ]
      }
      placing={isOver ? undefined : color}
      onPlace={onPlace}
    />
  );
}
