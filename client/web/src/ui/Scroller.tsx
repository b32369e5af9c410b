import type { ComponentChildren } from "preact";

/** A table that is too wide for a phone scrolls by itself, and not with the page. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
