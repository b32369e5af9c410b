import { useCallback, useEffect, useState } from "preact/hooks";
import { useFresh } from "../../ui/fresh";
import { api, isWaiting, noteSetChange, setChanges } from "./api";

const LOOK_AFTER = 1000;

/** A set's entries, loaded again for as long as some are being checked. */
export function useEntries(id: string) {
  const [looks, setLooks] = useState(0);
  const { value, error } = useFresh(
    useCallback(() => api.entries(id), [id]),
    `${setChanges.value} ${looks}`,
  );
  const isChecking = !!value?.items.some(isWaiting);
  // The wait begins with each answer, so that a slow one is not overtaken by the next request.
  // biome-ignore lint/correctness/useExhaustiveDependencies: see above
  useEffect(() => {
    if (!isChecking) return;
    const timer = setTimeout(() => setLooks((looks) => looks + 1), error ? 5 * LOOK_AFTER : LOOK_AFTER);
    return () => clearTimeout(timer);
  }, [isChecking, value, error]);
  useEffect(() => (isChecking ? noteSetChange : undefined), [isChecking]);
  return { entries: value?.items, error };
}
