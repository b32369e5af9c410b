import { useLayoutEffect } from "preact/hooks";
import type { Position } from "../analysis/link";
import { api } from "./api";
import type { OpenChapter } from "./openChapter";

// In a library the search is costly, so positions that the user only passes through are left out.
const REST = 300;

/** Keeps `open.transposing` to the position on the board. The moves are a help, so a failure is not shown. */
export function useTransposing(open: OpenChapter, study: string, chapter: string, position: Position): void {
  const version = open.sync.latest.value?.version;
  useLayoutEffect(() => {
    open.transposing.value = [];
    if (version === undefined) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const found = await api.transposing(study, chapter, position).catch(() => undefined);
      if (found && isWanted) open.transposing.value = found.items;
    }, REST);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [open, study, chapter, position, version]);
}
