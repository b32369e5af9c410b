import { useCallback, useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "../i18n";
import { keepTrying } from "../net/backoff";
import { isPassing } from "../net/failure";
import { screenTitle } from "../state/attention";
import { siteName } from "../state/catalog";
import { savedPlace, savePlace } from "../state/place";
import { asSomeone } from "../state/session";

/** Set the page's title. `isUrgent` adds a dot to the tab, to alert a user who is in another tab. */
export function useTitle(title?: string, isUrgent = false): void {
  const text = title ? `${title} · ${siteName()}` : `${siteName()} · ${t("app.tagline")}`;
  // This is a layout effect because a hidden tab paints no frames and ordinary effects wait for one.
  useLayoutEffect(() => {
    screenTitle.value = { text, isUrgent };
  }, [text, isUrgent]);
}

/** Render again while `running`, by default ten times a second. */
export function useRenderTimer(running: boolean, every = 100): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), every);
    return () => clearInterval(timer);
  }, [running, every]);
}

/**
 * The outcome of `load`, which must keep its identity between renders. While the server cannot be reached,
 * this gives that error and goes on trying.
 */
export function useLoaded<T>(load: () => Promise<T>): { value?: T; error?: unknown } {
  const [outcome, setOutcome] = useState<{ load?: unknown; value?: T; error?: unknown }>({});
  useEffect(() => {
    const unwanted = new AbortController();
    const { signal } = unwanted;
    function showFailure(error: unknown): boolean {
      if (!signal.aborted) setOutcome({ load, error });
      return isPassing(error);
    }
    keepTrying(() => asSomeone(load), showFailure, signal).then(
      (value) => signal.aborted || setOutcome({ load, value }),
      () => {},
    );
    return () => unwanted.abort();
  }, [load]);
  return outcome.load === load ? outcome : {};
}

export interface Pages<T> {
  items?: T[];
  error?: unknown;
  more?: () => void;
}

interface Page<T> {
  items: T[];
  next_cursor: string | null;
}

/**
 * A list that grows a page at a time, and is as long again after Back or a reload. `load` must keep its
 * identity between renders.
 */
export function usePages<T>(load: (cursor: string) => Promise<Page<T>>): Pages<T> {
  const list = useMemo(() => ({ load, pages: [] as Page<T>[], first: savedPlace().pages ?? 1 }), [load]);
  const [asked, setAsked] = useState({ list, count: list.first });
  const count = asked.list === list ? asked.count : list.first;
  const { pages } = list;
  const { value: isLoaded, error } = useLoaded(
    useCallback(async () => {
      for (let index = 0; index < count; index++) {
        const cursor = index === 0 ? "" : list.pages[index - 1]?.next_cursor;
        if (typeof cursor === "string") list.pages[index] ??= await list.load(cursor);
      }
      return true;
    }, [list, count]),
  );
  function more(): void {
    savePlace({ pages: count + 1 });
    setAsked({ list, count: count + 1 });
  }
  return {
    items: pages.length ? pages.flatMap((page) => page.items) : undefined,
    error,
    more: isLoaded && pages.at(-1)?.next_cursor ? more : undefined,
  };
}
