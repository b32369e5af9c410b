import { useCallback, useEffect, useLayoutEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import icon from "../icon.svg";
import alertIcon from "../icon-alert.svg";

/** Set the page's title. `isUrgent` adds a dot to the tab, to alert a user who is in another tab. */
export function useTitle(title?: string, isUrgent = false): void {
  const full = title ? `${title} · ${t("app.name")}` : `${t("app.name")} · ${t("app.tagline")}`;
  // This is a layout effect because a hidden tab paints no frames and ordinary effects wait for one.
  useLayoutEffect(() => {
    document.title = isUrgent ? `● ${full}` : full;
    document.querySelector("link[rel=icon]")?.setAttribute("href", isUrgent ? alertIcon : icon);
  }, [full, isUrgent]);
}

/** Render again ten times a second while `running`. */
export function useRenderTimer(running: boolean): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 100);
    return () => clearInterval(timer);
  }, [running]);
}

/** The outcome of `load`, which must keep its identity between renders. */
export function useLoaded<T>(load: () => Promise<T>): { value?: T; error?: unknown } {
  const [outcome, setOutcome] = useState<{ load?: unknown; value?: T; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ load, value }),
      (error) => wanted && setOutcome({ load, error }),
    );
    return () => {
      wanted = false;
    };
  }, [load]);
  return outcome.load === load ? outcome : {};
}

export interface Pages<T> {
  items?: T[];
  error?: unknown;
  more?: () => void;
}

/** A list that grows a page at a time. `load` must keep its identity between renders. */
export function usePages<T>(
  load: (cursor: string) => Promise<{ items: T[]; next_cursor: string | null }>,
): Pages<T> {
  const [position, setPosition] = useState({ load, cursor: "", before: [] as T[] });
  const { cursor, before } = position.load === load ? position : { cursor: "", before: [] };
  const { value: page, error } = useLoaded(useCallback(() => load(cursor), [load, cursor]));
  const items = page ? [...before, ...page.items] : before.length ? before : undefined;
  const next = page?.next_cursor;
  return {
    items,
    error,
    more: next && items ? () => setPosition({ load, cursor: next, before: items }) : undefined,
  };
}
