import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import type { Color } from "../protocol.generated";
import { GUARDED_FOR } from "../ui/pressGuard";
import { Drawing, type Marks } from "./Drawing";
import { centerOf, marginOf, pointAt } from "./geometry";
import { describePoint, PointTable } from "./PointTable";

export interface BoardProps extends Marks {
  /** The color that a click would place. Without it the board is read-only. */
  placing?: Color;
  onPlace?(point: string): void;
  onPickStone?(point: string): void;
  /** With this, a click places no stone and only reports its point, empty or not. */
  onPoint?(point: string): void;
  /** Drawn over the stones. */
  children?: ComponentChildren;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Draws stones and marks, and reports the points that the user picks. It knows nothing of the rules. */
export function Board({ placing: color, onPlace, onPickStone, onPoint, children, ...marks }: BoardProps) {
  const placing = onPoint ? undefined : color;
  const { size, stones } = marks;
  const margin = marginOf(marks.coordinates);
  const [aim, setAim] = useState<{ point: string; by: string }>();
  const clicked = useRef<{ point: string; at: number } | undefined>(undefined);
  const pressed = useRef<string | undefined>(undefined);
  const span = size - 1 + 2 * margin;
  const at = (point: string) => centerOf(point, size);
  const stoneOn = (point?: string) => stones.find((stone) => stone.point === point);
  const aimed = aim && stoneOn(aim.point);
  const awaitsTap = aim?.by === "touch" && (onPoint || (placing && !aimed));

  function pointUnder(event: MouseEvent): string | undefined {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * span - margin;
    const y = ((event.clientY - box.top) / box.height) * span - margin;
    return pointAt(Math.round(x), Math.round(y), size);
  }

  function place(point: string): void {
    onPoint?.(point);
    if (placing) (stoneOn(point) ? onPickStone : onPlace)?.(point);
  }

  function onPointerMove(event: PointerEvent): void {
    if (event.pointerType === "touch") return;
    const point = pointUnder(event);
    if (point !== aim?.point) setAim(point ? { point, by: "mouse" } : undefined);
  }

  // A finger hides its target, so the first tap only aims. Scrolling cancels the pointer and never gets here.
  function onPointerUp(event: PointerEvent): void {
    const point = pointUnder(event);
    const wasPressedHere = point === pressed.current;
    pressed.current = undefined;
    if (!point || !wasPressedHere || event.button !== 0) return;
    if (event.pointerType === "touch" && point !== aim?.point) {
      setAim({ point, by: "touch" });
      return;
    }
    // The second half of a double click would take away a stone or a mark that the first has made.
    const { current: last } = clicked;
    const isRepeat = last?.point === point && event.timeStamp - last.at < GUARDED_FOR;
    clicked.current = event.pointerType === "touch" ? undefined : { point, at: event.timeStamp };
    if (!isRepeat) place(point);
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
    <div class="board-area">
      <div
        class={placing || onPoint ? "board placing" : "board"}
        role="application"
        aria-label={t("game.board")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is played with the arrow keys
        tabIndex={0}
        onPointerMove={onPointerMove}
        onPointerDown={(event) => {
          pressed.current = pointUnder(event);
        }}
        onPointerUp={onPointerUp}
        onPointerLeave={(event) => event.pointerType !== "touch" && setAim(undefined)}
        onKeyDown={onKeyDown}
      >
        <Drawing {...marks}>
          {children}
          {aim && placing && !aimed && (
            <circle class="ghost" {...at(aim.point)} r="0.46" fill={`url(#${placing})`} />
          )}
          {aim && (aim.by === "keyboard" || awaitsTap) && <circle class="aim" {...at(aim.point)} r="0.56" />}
        </Drawing>
        {awaitsTap && <span class="tip">{t("game.tapAgain")}</span>}
        <span class="unseen" aria-live="polite">
          {aim?.by === "keyboard" && describePoint(aim.point, marks)}
        </span>
      </div>
      <PointTable marks={marks} />
    </div>
  );
}
