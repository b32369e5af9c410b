// What a player has picked during one turn of an opening, but has not sent yet. It survives a reload.

import { centerOf, pointAt } from "../board/geometry";
import { mirrorImages } from "../board/mirrors";
import { t } from "../i18n";
import type { GameView } from "../protocol.generated";
import { readStored, removeStored, writeStored } from "../state/storage";

export interface Draft {
  /** The player will add two stones (Swap2) or propose ten (Taraguchi-10) instead of choosing a color. */
  skipsColorChoice: boolean;
  /** The fifth moves marked so far. */
  marked: string[];
  /** The last point that could not be marked. */
  refused?: string;
}

export const NO_DRAFT: Draft = { skipsColorChoice: false, marked: [] };

export function storeDraft({ id, version }: GameView, { skipsColorChoice, marked }: Draft): void {
  writeStored(`draft.${id}`, { version, draft: { skipsColorChoice, marked } });
}

/** The draft for the game's current turn. One for an earlier turn is thrown away. */
export function restoreDraft({ id, version }: GameView): Draft {
  const stored = readStored<{ version: number; draft: Draft }>(`draft.${id}`);
  if (stored?.version === version) return stored.draft;
  if (stored && stored.version < version) removeStored(`draft.${id}`);
  return NO_DRAFT;
}

/** Why no stone can go on a point that was typed, if there is a reason. */
export function whyNotFree({ settings, stones }: GameView, point: string): string | undefined {
  const { cx, cy } = centerOf(point, settings.size);
  if (!pointAt(cx, cy, settings.size)) return t("point.offBoard", { point });
  return stones.some((stone) => stone.point === point) ? t("point.occupied", { point }) : undefined;
}

/** Why a point cannot be marked as one more fifth move, if there is a reason. */
export function whyNotMarked(game: GameView, marked: string[], point: string): string | undefined {
  const count = game.next?.count ?? 0;
  const twin = mirrorImages(point, game.stones, game.settings.size).find((image) => marked.includes(image));
  return (
    whyNotFree(game, point) ??
    (twin && t("guide.mirror", { point, twin, number: marked.indexOf(twin) + 1 })) ??
    (marked.length >= count ? t("guide.full", { count }) : undefined)
  );
}

export function toggleMark(game: GameView, { skipsColorChoice, marked }: Draft, point: string): Draft {
  if (marked.includes(point)) return { skipsColorChoice, marked: marked.filter((old) => old !== point) };
  if (whyNotMarked(game, marked, point)) return { skipsColorChoice, marked, refused: point };
  return { skipsColorChoice, marked: [...marked, point] };
}
