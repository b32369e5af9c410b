// Keeping what a screen has loaded up to date.

import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type Pages, useLoaded } from "./hooks";

/** A number that grows every `interval` while the page is in sight. */
export function useTicks(interval: number, running = true): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => document.hidden || setTicks((ticks) => ticks + 1), interval);
    return () => clearInterval(timer);
  }, [interval, running]);
  return ticks;
}

/** `value`, but changing at most once in `rest`. */
export function useThrottled<T>(value: T, rest: number): T {
  const [shown, setShown] = useState({ value, at: performance.now() });
  useEffect(() => {
    if (value === shown.value) return;
    const show = () => setShown({ value, at: performance.now() });
    const timer = setTimeout(show, shown.at + rest - performance.now());
    return () => clearTimeout(timer);
  }, [value, shown, rest]);
  return shown.value;
}

/** `useLoaded`, loading again whenever `stamp` changes. The last value stays on screen meanwhile. */
export function useFresh<T>(load: () => Promise<T>, stamp: unknown): { value?: T; error?: unknown } {
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new stamp is what asks for another load
  const { value, error } = useLoaded(useCallback(() => load(), [load, stamp]));
  const last = useRef<{ load?: unknown; value?: T }>({});
  if (value !== undefined || last.current.load !== load) last.current = { load, value };
  return { value: last.current.value, error };
}

/** A paged list that changes while it is shown. Every page that is open is loaded again with a new `stamp`. */
export function useFreshPages<T>(
  load: (cursor: string) => Promise<{ items: T[]; next_cursor: string | null }>,
  stamp: unknown,
): Pages<T> {
  const count = useRef(1);
  const [asked, setAsked] = useState(0);
  const loadAll = useCallback(async () => {
    const items: T[] = [];
    let cursor: string | null = "";
    for (let index = 0; index < count.current && cursor !== null; index++) {
      const page = await load(cursor);
      items.push(...page.items);
      cursor = page.next_cursor;
    }
    return { items, hasMore: cursor !== null };
  }, [load]);
  const { value, error } = useFresh(loadAll, `${stamp} ${asked}`);
  return { items: value?.items, error, more: value?.hasMore ? () => setAsked(++count.current) : undefined };
}
