import { Board } from "../board/Board";
import { stonesOf } from "../board/stones";
import type { Judgment, LineView, PositionView } from "../protocol.generated";
import { preferences } from "../state/preferences";
import { chanceLabel } from "./outlook";
import { numberIn } from "./ReviewPanel";
import type { Study } from "./study";
import { opposite, pathTo, toMove } from "./tree";

interface Props {
  study: Study;
  ruling?: PositionView;
  lines: LineView[];
  preview?: LineView;
  judgment?: Judgment;
  onPlace(point: string): void;
}

export function StudyBoard({ study, ruling, lines, preview, judgment, onPlace }: Props) {
  const { numbers, coordinates } = preferences.value;
  const { size, setup } = study.position.value;
  const { current } = study;
  const color = toMove(setup);
  const shown = preview ?? (lines[0]?.outlook.winner ? lines[0] : undefined);
  const path = pathTo(current);
  const numberOf = new Map(path.map((step) => [step.point, numberIn(path, step)]));
  const stones = stonesOf(setup.moves, setup).map((stone) => ({
    ...stone,
    label: numbers && !shown ? numberOf.get(stone.point) : undefined,
  }));
  const forks = current.children.length > 1 ? current.children : [];
  return (
    <Board
      size={size}
      stones={stones}
      coordinates={coordinates}
      lastMove={current.point ?? undefined}
      line={ruling?.verdict?.line}
      crossed={ruling?.next?.forbidden}
      ringed={judgment?.better.slice(0, 1)}
      numbered={shown?.moves.map((point, index) => ({ point, color: index % 2 ? opposite(color) : color }))}
      tags={
        shown
          ? []
          : [
              ...forks.flatMap(({ point }) => (point ? { point, text: "", kind: "fork" } : [])),
              ...(current.labels ?? []).map((label) => ({ ...label, kind: "note" })),
              ...lines.map(({ moves: [point = ""], outlook }, rank) => ({
                point,
                text: chanceLabel(outlook, color).replace("%", ""),
                kind: rank ? "option" : "best",
              })),
            ]
      }
      placing={ruling?.verdict ? undefined : color}
      onPlace={onPlace}
    />
  );
}
