// Notices about seeks that close, and games that end, while the user may be looking elsewhere.

import { t } from "../i18n";
import type { ClosedSeek, GameSummary, Result, SeekView } from "../protocol.generated";
import { dismiss, keepNotice, lastingNotices, notify } from "../state/notices";
import { isLeadTab } from "../state/tabs";
import { closingText } from "./closings";
import { gameTitle } from "./gameTitle";

// One notice for each pair of players, so that repeated challenges do not pile up.
const keyOf = (seek: SeekView) => `seek.${seek.user.id}.${seek.opponent_id ?? seek.kind}`;

export const forgetClosing = (seek: SeekView) => dismiss(keyOf(seek));

export function tellOfClosing(seek: SeekView, isOwn: boolean, closed?: ClosedSeek): void {
  const text = closingText(seek, isOwn, closed);
  if (!text) return;
  // Nothing that needs no answer should stay over the board of a game that is starting, or on the screen.
  if (isOwn ? closed?.cause === "playing" : location.pathname.startsWith("/game/")) notify(text);
  else keepNotice({ key: keyOf(seek), text: () => closingText(seek, isOwn, closed) ?? "", silent: !isOwn });
}

/** Say something about a game, once, unless its screen is open. */
export function tellOfGame(id: string, text: () => string): void {
  const [key, href] = [`game.${id}`, `/game/${id}`];
  if (!isLeadTab() || location.pathname === href || lastingNotices.peek().some((old) => old.key === key))
    return;
  keepNotice({ key, text, actions: [{ label: () => t("running.see"), href }] });
}

export function tellOfEnd(game: GameSummary, result?: Result): void {
  dismiss(`started.${game.id}`);
  tellOfGame(game.id, () =>
    result
      ? t("running.endedBy", { game: gameTitle(game), reason: t(`reason.${result.reason}`) })
      : t("running.ended", { game: gameTitle(game) }),
  );
}
