import { type ComponentChildren, Fragment } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import type { Choice } from "../protocol.generated";
import { describeChoices } from "./choices";

const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The key is meant for a field, a dialog or the browser. */
export const isKeyTaken = ({ defaultPrevented, altKey, target }: KeyboardEvent) =>
  defaultPrevented || altKey || !!(target as Element).closest?.("input, textarea, select, dialog");

interface Props {
  moves: string[];
  /** How many of the moves are on the board. */
  shown: number;
  onStep(moves: number): void;
  /** What was decided after each move of the opening. */
  choices?: (Choice[] | undefined)[];
  /** The players, by seat. */
  names?: (string | undefined)[];
  /** What to call the position before the first move, if it is not an empty board. */
  startName?: string;
  annotate?(index: number): ComponentChildren;
  autoplay?: { isPlaying: boolean; toggle(): void };
  children?: ComponentChildren;
}

export function MoveList({
  moves,
  shown,
  onStep,
  choices = [],
  names = [],
  startName,
  annotate,
  autoplay,
  children,
}: Props) {
  const decided = describeChoices(choices, names);
  const rows = decided.flat().length;
  const list = useRef<HTMLOListElement>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a row for a choice moves those after it
  useEffect(() => {
    const box = list.current;
    if (!box) return;
    // The observer also fires once when it starts, which scrolls to the current move.
    const resizing = new ResizeObserver(() => {
      const { offsetLeft = 0, offsetTop = 0 } = box.querySelector<HTMLElement>("[aria-current]") ?? {};
      // scrollIntoView would scroll the whole page too.
      box.scrollTo(offsetLeft - 120, offsetTop + 12 - box.clientHeight / 2);
    });
    resizing.observe(box);
    return () => resizing.disconnect();
  }, [shown, rows]);

  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const by = KEYS[event.key];
      if (by && !isKeyTaken(event) && !event.metaKey) onStep(shown + by);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [onStep, shown]);

  const buttons = [
    ["first", 0, "M6 5v14M18 5l-8 7 8 7"],
    ["previous", shown - 1, "M16 5l-8 7 8 7"],
    ["next", shown + 1, "M8 5l8 7-8 7"],
    ["latest", moves.length, "M18 5v14M6 5l8 7-8 7"],
  ] as const;
  const labelOf = (name: (typeof buttons)[number][0]) => (name === "first" && startName) || t(`step.${name}`);
  return (
    <div class="record">
      <ol class="moves" data-repeats ref={list} aria-label={t("game.moves")}>
        {moves.map((move, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a move's number is its identity
          <Fragment key={index}>
            <li>
              <button
                type="button"
                class="plain"
                aria-current={index + 1 === shown ? "step" : undefined}
                tabIndex={index + 1 === Math.max(1, shown) ? 0 : -1}
                onClick={() => onStep(index + 1)}
              >
                {move === "pass" ? t("game.pass") : move}
                {annotate?.(index)}
              </button>
            </li>
            {decided[index]?.map((text) => (
              <li key={text} class="opening-choice">
                {text}
              </li>
            ))}
          </Fragment>
        ))}
      </ol>
      {children}
      <div class="steps" data-repeats>
        {buttons.map(([name, to, icon]) => (
          <button
            key={name}
            type="button"
            class={name === "latest" && !autoplay && shown < moves.length ? "primary" : undefined}
            aria-label={labelOf(name)}
            title={labelOf(name)}
            aria-disabled={to === shown || to < 0 || to > moves.length}
            onClick={() => onStep(to)}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={icon} />
            </svg>
          </button>
        ))}
        {autoplay && (
          <button
            type="button"
            aria-label={t("step.autoplay")}
            title={t("step.autoplay")}
            aria-pressed={autoplay.isPlaying}
            onClick={autoplay.toggle}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={autoplay.isPlaying ? "M8 5v14M16 5v14" : "M7 5l12 7-12 7z"} fill="currentColor" />
            </svg>
          </button>
        )}
      </div>
    </div>
  );
}
