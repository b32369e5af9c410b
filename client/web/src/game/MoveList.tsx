import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import type { Table } from "./table";

const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function MoveList({ moves, table }: { moves: string[]; table: Table }) {
  const list = useRef<HTMLOListElement>(null);
  const shown = table.lookingAt.value ?? moves.length;

  useEffect(() => {
    const current = list.current?.children[shown - 1] as HTMLElement | undefined;
    // Not scrollIntoView, which would move the page too.
    list.current?.scrollTo((current?.offsetLeft ?? 0) - 120, (current?.offsetTop ?? 0) - 40);
  }, [shown]);

  useEffect(() => {
    function step(event: KeyboardEvent): void {
      const by = KEYS[event.key];
      const isTaken =
        event.defaultPrevented || event.altKey || event.metaKey || event.target instanceof HTMLInputElement;
      if (by && !isTaken) table.lookAt(shown + by);
    }
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  }, [table, shown]);

  const steps = [
    ["first", 0, "M6 5v14M18 5l-8 7 8 7"],
    ["previous", shown - 1, "M16 5l-8 7 8 7"],
    ["next", shown + 1, "M8 5l8 7-8 7"],
    ["latest", moves.length, "M18 5v14M6 5l8 7-8 7"],
  ] as const;
  return (
    <div class="record">
      <ol class="moves" ref={list} aria-label={t("game.moves")}>
        {moves.map((move, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a move's number is its identity
          <li key={index}>
            <button
              type="button"
              class="plain"
              aria-current={index + 1 === shown ? "step" : undefined}
              tabIndex={index + 1 === Math.max(1, shown) ? 0 : -1}
              onClick={() => table.lookAt(index + 1)}
            >
              {move === "pass" ? t("game.pass") : move}
            </button>
          </li>
        ))}
      </ol>
      <div class="steps">
        {steps.map(([name, to, icon]) => (
          <button
            key={name}
            type="button"
            class={name === "latest" && shown < moves.length ? "primary" : undefined}
            aria-label={t(`step.${name}`)}
            title={t(`step.${name}`)}
            aria-disabled={to === shown || to < 0 || to > moves.length}
            onClick={() => table.lookAt(to)}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={icon} />
            </svg>
          </button>
        ))}
      </div>
    </div>
  );
}
