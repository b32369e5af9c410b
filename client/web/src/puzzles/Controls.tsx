import { useEffect, useRef } from "preact/hooks";
import { GUARDED_FOR } from "../ui/pressGuard";
import type { Solving } from "./solving";
import { t } from "./texts";

/** The way on from a puzzle. */
export type Next = { label: string } & ({ href: string } | { onClick(): void });

function NextButton({ next, isPrimary }: { next: Next; isPrimary: boolean }) {
  const { label, ...action } = next;
  const classes = isPrimary ? "button next primary" : "button next";
  return "href" in action ? (
    <a class={classes} {...action}>
      {label}
    </a>
  ) : (
    <button type="button" class={classes} {...action}>
      {label}
    </button>
  );
}

export function Controls({ solving, next }: { solving: Solving; next?: Next }) {
  const { wrong, hint, end } = solving.line.value;
  const { tries, hinted } = solving.standing.value.progress;
  const isBusy = solving.isBusy.value;
  const row = useRef<HTMLDivElement>(null);
  const endedBefore = useRef(end);

  // Enter then goes on. The wait keeps a doubled Enter on the last move from skipping the result.
  useEffect(() => {
    if (end !== "solved" || endedBefore.current) return;
    const from = document.activeElement;
    const timer = setTimeout(() => {
      if (document.activeElement !== from) return;
      row.current?.querySelector<HTMLElement>(".next")?.focus({ preventScroll: true });
    }, GUARDED_FOR);
    return () => clearTimeout(timer);
  }, [end]);
  endedBefore.current &&= end;

  function retry(): void {
    if (end) solving.restart();
    else solving.retry();
    document.querySelector<HTMLElement>(".solver .board")?.focus({ preventScroll: true });
  }

  return (
    <div class="buttons controls" ref={row}>
      {wrong || end ? (
        <button type="button" class={wrong ? "primary" : undefined} onClick={retry}>
          {t(wrong ? "app.retry" : "solve.again")}
        </button>
      ) : (
        <button type="button" aria-disabled={isBusy || !!hint} onClick={() => hint || solving.hint()}>
          {t("solve.hint")}
        </button>
      )}
      {!end && (
        <button type="button" aria-disabled={isBusy} onClick={() => solving.reveal()}>
          {t("solve.reveal")}
        </button>
      )}
      {next && (end || tries > 0 || hinted || solving.isKnown) && (
        <NextButton next={next} isPrimary={!!end} />
      )}
    </div>
  );
}
