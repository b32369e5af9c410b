import { useState } from "preact/hooks";
import { t } from "../i18n";
import type { Color, Stone } from "../protocol.generated";
import { Grid } from "./Grid";
import { centerOf, pointAt } from "./geometry";
import "./board.css";

interface Props {
  size: number;
  stones: Stone[];
  /** A stone that is drawn as not yet certain. */
  unconfirmed?: Stone;
  lastMove?: string;
  ringed?: string | null;
  shaded?: string[] | null;
  /** Stones that are only proposed, numbered in this order. */
  numbered?: Stone[];
  line?: string[];
  crossed?: string[];
  faded?: string[];
  /** The color that a click would place. Without it the board only shows. */
  placing?: Color;
  onPlace?(point: string): void;
}

const MARGIN = 1.1;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A board that knows no game: stones and marks in, chosen points out. */
export function Board({
  size,
  stones,
  unconfirmed,
  lastMove,
  ringed,
  shaded,
  numbered = [],
  line = [],
  crossed = [],
  faded = [],
  ...input
}: Props) {
  const [aim, setAim] = useState<{ point: string; by: string }>();
  const span = size - 1 + 2 * MARGIN;
  const at = (point: string) => centerOf(point, size);
  const stoneOn = (point?: string) => stones.find((stone) => stone.point === point);
  const aimed = aim && stoneOn(aim.point);

  function pointUnder(event: MouseEvent): string | undefined {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * span - MARGIN;
    const y = ((event.clientY - box.top) / box.height) * span - MARGIN;
    return pointAt(Math.round(x), Math.round(y), size);
  }

  function place(point: string): void {
    if (input.placing && !stoneOn(point)) input.onPlace?.(point);
  }

  function onPointerMove(event: PointerEvent): void {
    if (event.pointerType === "touch") return;
    const point = pointUnder(event);
    if (point !== aim?.point) setAim(point ? { point, by: "mouse" } : undefined);
  }

  // A finger hides its target, so the first tap only aims. Scrolling cancels the pointer and never gets here.
  function onPointerUp(event: PointerEvent): void {
    const point = pointUnder(event);
    if (!point || event.button !== 0) return;
    if (event.pointerType === "touch" && point !== aim?.point) {
      setAim({ point, by: "touch" });
      return;
    }
    place(point);
    setAim(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (step) {
      const middle = Math.floor(size / 2);
      const from = aim && at(aim.point);
      const point = from
        ? pointAt(from.cx + step[0], from.cy + step[1], size)
        : pointAt(middle, middle, size);
      if (point) setAim({ point, by: "keyboard" });
    } else if (aim && (event.key === "Enter" || event.key === " ")) {
      place(aim.point);
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <div
      class={input.placing ? "board placing" : "board"}
      role="application"
      aria-label={t("game.board")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is played with the arrow keys
      tabIndex={0}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerLeave={(event) => event.pointerType !== "touch" && setAim(undefined)}
      onKeyDown={onKeyDown}
    >
      <svg viewBox={`${-MARGIN} ${-MARGIN} ${span} ${span}`} aria-hidden="true">
        {shaded && (
          <path
            class="zone"
            d={shaded.map((point) => `M${at(point).cx - 0.5} ${at(point).cy - 0.5}h1v1h-1z`).join("")}
          />
        )}
        <Grid size={size} />
        {crossed.map((point) => (
          <path
            key={point}
            class="cross"
            d={`M${at(point).cx - 0.2} ${at(point).cy - 0.2}l.4 .4m0 -.4l-.4 .4`}
          />
        ))}
        {stones.map(({ point, color }) => (
          <g
            key={point}
            class={faded.includes(point) ? "stone faded" : "stone"}
            data-point={point}
            data-color={color}
          >
            <circle cx={at(point).cx + 0.04} cy={at(point).cy + 0.07} r="0.53" fill="url(#shadow)" />
            <circle {...at(point)} r="0.46" fill={`url(#${color})`} />
          </g>
        ))}
        {unconfirmed && (
          <circle
            class="unconfirmed"
            {...at(unconfirmed.point)}
            r="0.46"
            fill={`url(#${unconfirmed.color})`}
          />
        )}
        {numbered.map(({ point, color }, index) => (
          <g key={point} class="proposal" data-point={point}>
            <circle {...at(point)} r="0.46" fill={`url(#${color})`} />
            <text x={at(point).cx} y={at(point).cy + 0.18}>
              {index + 1}
            </text>
          </g>
        ))}
        {line.length > 0 && (
          <polyline class="line" points={line.map((point) => `${at(point).cx},${at(point).cy}`).join(" ")} />
        )}
        {ringed && <circle class="ring" {...at(ringed)} r="0.36" data-point={ringed} />}
        {lastMove && <circle class="last" {...at(lastMove)} r="0.13" />}
        {aim && input.placing && !aimed && (
          <circle class="ghost" {...at(aim.point)} r="0.46" fill={`url(#${input.placing})`} />
        )}
        {aim && (aim.by === "keyboard" || (aim.by === "touch" && input.placing && !aimed)) && (
          <circle class="aim" {...at(aim.point)} r="0.56" />
        )}
      </svg>
      {aim?.by === "touch" && input.placing && !aimed && <span class="tip">{t("game.tapAgain")}</span>}
      <span class="unseen" aria-live="polite">
        {aim?.by === "keyboard" &&
          (aimed
            ? t("game.pointTaken", { point: aim.point, color: t(`color.${aimed.color}`) })
            : t("game.pointEmpty", { point: aim.point }))}
      </span>
    </div>
  );
}
