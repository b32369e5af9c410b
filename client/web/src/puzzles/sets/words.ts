import { translate } from "../../analysis/phrases";
import type { PuzzleProgress, SetEntry } from "../../protocol.generated";
import { colorToMove, opposite } from "../words";
import { hasText, t } from "./texts";

/** Why an entry is no puzzle. */
export function flawOf({ flaw, position, goal, phrases }: SetEntry): string {
  const side = position ? colorToMove(position.setup) : "black";
  const key = flaw === "no_win" && goal === "fours" ? "flaw.no_fours" : `flaw.${flaw}`;
  const colors = { color: t(`color.${side}`), opponent: t(`color.${opposite(side)}`) };
  return `${t(hasText(key) ? key : "flaw.other", colors)} ${translate(phrases)}`.trim();
}

export const originOf = ({ number }: SetEntry) =>
  number ? t("item.inFile", { number }) : t("item.position");

/** `place` is from 0. One that is not sound has none. */
export function entryName(entry: SetEntry, place?: number): string {
  if (place === undefined) return entry.name || originOf(entry);
  return [t("item.numbered", { number: place + 1 }), entry.name].filter(Boolean).join(" · ");
}

export const stateOf = ({ solved, tries, hinted, revealed }: PuzzleProgress) =>
  solved ? "solved" : tries || hinted || revealed ? "tried" : "new";

/** The first unsolved one after `current`, going round. */
export function nextUnsolved<T extends { puzzle: { progress: { solved: boolean } } }>(all: T[], current?: T) {
  const at = current ? all.indexOf(current) : -1;
  return [...all.slice(at + 1), ...all.slice(0, Math.max(0, at))].find(
    ({ puzzle }) => !puzzle.progress.solved,
  );
}
