import type { Label } from "../protocol.generated";
import { Board, type BoardProps } from "./Board";
import { centerOf } from "./geometry";
import { t } from "./texts";
import "./annotations.css";

const OUTLINES = {
  triangle: "M0 -.3L.27 .18H-.27z",
  circle: "M-.24 0a.24 .24 0 1 0 .48 0a.24 .24 0 1 0 -.48 0",
  square: "M-.22 -.22h.44v.44h-.44z",
  cross: "M-.2 -.2l.4 .4m0 -.4l-.4 .4",
};

export type Shape = keyof typeof OUTLINES;

// A record holds its marks as labels with these texts.
const SHAPES = new Map<string, Shape>([
  ["△", "triangle"],
  ["○", "circle"],
  ["□", "square"],
  ["×", "cross"],
]);

export interface Mark {
  point: string;
  shape: Shape;
}

/** What the engine makes of a move, such as "54%". */
export interface Value {
  point: string;
  text: string;
  isBest: boolean;
}

interface Props extends BoardProps {
  labels?: Label[];
  marks?: Mark[];
  /** The points from which a known line goes on. */
  variations?: string[];
  values?: Value[];
}

function asMark({ point, text }: Label): Mark[] {
  const shape = SHAPES.get(text);
  return shape ? [{ point, shape }] : [];
}

function lastOnEachPoint<Item extends { point: string }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.point, item])).values()];
}

/** Four letters, such as "Loss", must fit on a point. */
function Text({ text, y = 0.13 }: { text: string; y?: number }) {
  const characters = [...text].slice(0, 4);
  return (
    <text class="label" y={y} data-long={characters.length > 3 || undefined}>
      {characters.join("")}
    </text>
  );
}

/** A board with an author's labels and marks, and the engine's values, which move aside for them. */
export function AnnotatedBoard(props: Props) {
  const { labels: texts = [], marks: shapes = [], variations = [], values = [], ...board } = props;
  const labels = lastOnEachPoint(texts.filter(({ text }) => !SHAPES.has(text)));
  const marks = lastOnEachPoint([...texts.flatMap(asMark), ...shapes]);
  const colors = new Map(board.stones.map(({ point, color }) => [point, color]));
  const labeled = new Set(labels.map(({ point }) => point));
  const annotated = new Set([...labeled, ...marks.map(({ point }) => point)]);
  const valued = new Set(values.map(({ point }) => point));
  const covered = new Set(board.numbered?.map(({ point }) => point));
  const isInSight = ({ point }: { point: string }) => !covered.has(point);
  const at = (point: string) => {
    const { cx, cy } = centerOf(point, board.size);
    return { transform: `translate(${cx} ${cy})`, "data-point": point, "data-on": colors.get(point) };
  };

  const remarks: Record<string, string> = {};
  for (const { point, text } of [
    ...labels,
    ...marks.map(({ point, shape }) => ({ point, text: t(`shape.${shape}`) })),
    ...variations.map((point) => ({ point, text: t("point.variation") })),
    ...values.map(({ point, text }) => ({ point, text: t("point.value", { value: text }) })),
  ])
    remarks[point] = remarks[point] ? `${remarks[point]} · ${text}` : text;

  return (
    <Board
      {...board}
      stones={board.stones.map((stone) =>
        annotated.has(stone.point) ? { ...stone, label: undefined } : stone,
      )}
      isLastMoveRinged={annotated.has(board.lastMove ?? "")}
      remarks={remarks}
    >
      {labels.filter(isInSight).map(({ point, text }) => (
        <g key={point} class="tag note" {...at(point)}>
          {!colors.has(point) && <circle r="0.42" />}
          <Text text={text} />
        </g>
      ))}
      {marks.filter(isInSight).map(({ point, shape }) => (
        <g
          key={point}
          class={labeled.has(point) ? "shape framing" : "shape"}
          data-shape={shape}
          {...at(point)}
        >
          <path d={OUTLINES[shape]} />
        </g>
      ))}
      {[...new Set(variations)]
        .filter((point) => isInSight({ point }))
        .map((point) => (
          <g key={point} class="tag variation" {...at(point)}>
            {annotated.has(point) || valued.has(point) ? (
              <circle class="rim" r="0.44" />
            ) : (
              <circle r="0.16" />
            )}
          </g>
        ))}
      {values.map(({ point, text, isBest }) => (
        <g key={point} class={isBest ? "tag value best" : "tag value"} {...at(point)}>
          {annotated.has(point) ? (
            <g class="aside" transform="translate(.36 -.47)">
              <rect x="-0.33" y="-0.19" width="0.66" height="0.38" rx="0.15" />
              <Text text={text.replace("%", "")} y={0.11} />
            </g>
          ) : (
            <>
              <circle r="0.42" />
              <Text text={text.replace("%", "")} />
            </>
          )}
        </g>
      ))}
    </Board>
  );
}
