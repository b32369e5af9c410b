import { useEffect, useState } from "preact/hooks";
import { timeUntil } from "../state/serverTime";

// A timer that is set for more than 24 days fires at once.
const LONGEST_TIMER = 2 ** 30;

/** Whether one of the server's instants is at most `span` away. It renders again when that becomes so. */
export function useIsWithin(at: number | null, span: number): boolean {
  const [, wake] = useState({});
  const wait = at === null ? Infinity : timeUntil(at) - span;
  useEffect(() => {
    if (wait <= 0) return;
    const timer = setTimeout(() => wake({}), Math.min(wait, LONGEST_TIMER));
    return () => clearTimeout(timer);
  });
  return wait <= 0;
}
