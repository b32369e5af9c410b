import type { ComponentChildren } from "preact";
import type { Color, Stone } from "../protocol.generated";
import { Grid } from "./Grid";
import { centerOf, marginOf } from "./geometry";
import "./board.css";

export interface Marks {
  size: number;
  /** A stone with a `label` shows it. */
  stones: (Stone & { label?: number })[];
  coordinates?: boolean;
  /** A stone that the server has not stored yet. It is drawn faint. */
  unconfirmed?: Stone;
  lastMove?: string;
  /** Something is drawn on the last stone, which the usual dot would hide. */
  isLastMoveRinged?: boolean;
  ringed?: string[];
  shaded?: string[] | null;
  /** Stones that are only proposed, numbered in this order. */
  numbered?: Stone[];
  winningLine?: string[];
  crossed?: string[];
  faded?: string[];
  /** Short texts on points. `kind` is a class in board.css. */
  tags?: { point: string; text: string; kind: string }[];
  /** What a screen reader adds to the name of a point. */
  remarks?: Record<string, string>;
}

export function Drawing({ children, ...marks }: Marks & { children?: ComponentChildren }) {
  const {
    size,
    stones,
    unconfirmed,
    lastMove,
    shaded,
    winningLine = [],
    faded = [],
    coordinates = false,
  } = marks;
  const margin = marginOf(coordinates);
  const span = size - 1 + 2 * margin;
  const at = (point: string) => centerOf(point, size);
  const disc = (point: string, color: Color) => <circle {...at(point)} r="0.46" fill={`url(#${color})`} />;
  // A ring goes around a numbered stone, on which it would not show.
  const ringRadius = (point: string) => (marks.numbered?.some((mark) => mark.point === point) ? 0.56 : 0.36);
  const label = (point: string, text: number | string) => (
    <text class="label" x={at(point).cx} y={at(point).cy + 0.15}>
      {text}
    </text>
  );
  return (
    <svg viewBox={`${-margin} ${-margin} ${span} ${span}`} aria-hidden="true">
      {shaded && (
        <path
          class="zone"
          d={shaded.map((point) => `M${at(point).cx - 0.5} ${at(point).cy - 0.5}h1v1h-1z`).join("")}
        />
      )}
      <Grid size={size} coordinates={coordinates} />
      {marks.crossed?.map((point) => (
        <path
          key={point}
          class="cross"
          d={`M${at(point).cx - 0.2} ${at(point).cy - 0.2}l.4 .4m0 -.4l-.4 .4`}
        />
      ))}
      {stones.map(({ point, color, label: text }) => (
        <g
          key={point}
          class={faded.includes(point) ? "stone faded" : "stone"}
          data-point={point}
          data-color={color}
        >
          <circle cx={at(point).cx + 0.04} cy={at(point).cy + 0.07} r="0.53" fill="url(#shadow)" />
          {disc(point, color)}
          {text && label(point, text)}
        </g>
      ))}
      {unconfirmed && <g class="unconfirmed">{disc(unconfirmed.point, unconfirmed.color)}</g>}
      {marks.numbered?.map(({ point, color }, index) => (
        <g key={point} class="proposal" data-point={point} data-color={color}>
          {disc(point, color)}
          {label(point, index + 1)}
        </g>
      ))}
      {marks.tags?.map(({ point, text, kind }) => (
        <g key={kind + point} class={`tag ${kind}`} data-point={point}>
          <circle {...at(point)} r={text ? 0.42 : 0.16} />
          {label(point, [...text].slice(0, 4).join(""))}
        </g>
      ))}
      {winningLine.length > 0 && (
        <polyline
          class="line"
          points={winningLine.map((point) => `${at(point).cx},${at(point).cy}`).join(" ")}
        />
      )}
      {marks.ringed?.map((point) => (
        <circle key={point} class="ring" {...at(point)} r={ringRadius(point)} data-point={point} />
      ))}
      {lastMove &&
        (marks.isLastMoveRinged || stones.at(-1)?.label ? (
          <circle class="last around" {...at(lastMove)} r="0.46" />
        ) : (
          <circle class="last" {...at(lastMove)} r="0.13" />
        ))}
      {children}
    </svg>
  );
}

/** A picture of a board, which takes no input. Screen readers skip it unless it has a `label`. */
export function Diagram({ label, ...marks }: Marks & { label?: string }) {
  return (
    <div class="board diagram" {...(label ? { role: "img", "aria-label": label } : {})}>
      <Drawing {...marks} />
    </div>
  );
}
