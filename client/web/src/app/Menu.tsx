import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { Count } from "./entries";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The header's button, and the links and buttons that it unfolds. `count` is how many things wait in there. */
export function Menu({ count, children }: { count: number; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  const whole = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);

  useLayoutEffect(() => {
    if (!isOpen) return;
    const closed = new AbortController();
    const options = { capture: true, signal: closed.signal };
    const controls = () =>
      [...(whole.current?.querySelectorAll<HTMLElement>("a, button") ?? [])].filter(
        (one) => one.offsetParent,
      );

    function onKeyDown(event: KeyboardEvent): void {
      const step = STEPS[event.key];
      if (event.key === "Escape") {
        setOpen(false);
        button.current?.focus();
      } else if (step) {
        const all = controls();
        all.at((all.indexOf(document.activeElement as HTMLElement) + step) % all.length)?.focus();
      } else return;
      // The screen below has uses of its own for these keys.
      event.preventDefault();
      event.stopPropagation();
    }

    function closeIfOutside({ target }: Event): void {
      // The second half of a double press lands on the page: see pressGuard.ts.
      const isDoubled = target === document.body && document.documentElement.dataset.pressed === "pointer";
      if (!isDoubled && !whole.current?.contains(target as Node)) setOpen(false);
    }

    function closeIfChosen({ target }: Event): void {
      if (!(target as Element).closest("#menu :is(a, button)")) return;
      setOpen(false);
      button.current?.focus();
    }

    addEventListener("keydown", onKeyDown, options);
    addEventListener("pointerdown", closeIfOutside, options);
    addEventListener("focusin", closeIfOutside, options);
    addEventListener("click", closeIfChosen, options);
    addEventListener("popstate", () => setOpen(false), options);
    return () => closed.abort();
  }, [isOpen]);

  return (
    <div class="menu" ref={whole}>
      <button
        ref={button}
        type="button"
        class="plain"
        aria-label={count ? `${t("nav.menu")} · ${t("nav.waiting", { count })}` : t("nav.menu")}
        aria-expanded={isOpen}
        aria-controls="menu"
        onClick={() => setOpen(!isOpen)}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M4 6h16M4 12h16M4 18h16" />
        </svg>
        <Count count={count} />
      </button>
      <nav id="menu" aria-label={t("nav.menu")} hidden={!isOpen}>
        {children}
      </nav>
    </div>
  );
}
