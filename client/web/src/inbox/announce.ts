// Telling of new items: by a sound and a passing notice, and by the system's notifications.

import { liveClock } from "../game/describe";
import { isLive } from "../lobby/runningGames";
import { hasCard, myGames } from "../lobby/state";
import type { InboxItem } from "../protocol.generated";
import { attention } from "../state/attention";
import { siteName } from "../state/catalog";
import { notify } from "../state/notices";
import { isLeadTab } from "../state/tabs";
import { Arrivals, tagOf } from "./arrivals";
import { areNotificationsOn, closeNotificationsExcept, showNotification } from "./notifications";
import { t } from "./texts";
import { wordsOf } from "./words";

const MOST_AT_ONCE = 3;

const arrivals = new Arrivals();

export async function announce(before: InboxItem[], after: InboxItem[]): Promise<void> {
  const arrived = arrivals.between(before, after, Date.now());
  // In a live game the bell is enough. "Your turn" would mislead, and a slip on its link leave the game.
  const isPlaying = myGames.peek().some((game) => isLive(game) && location.pathname === `/game/${game.id}`);
  const untold = arrived.filter((item) => !isToldElsewhere(item) && (!isPlaying || item.kind === "time_low"));
  if (untold.length > 0) {
    const isListed = location.pathname === "/inbox";
    attention({ say: isListed ? summary(untold) : undefined });
    if (!isListed) notify(summary(untold), pathOf(untold));
  }

  if (!isLeadTab() || !areNotificationsOn()) return;
  await closeNotificationsExcept([...after.map(tagOf), ...(after.length > 0 ? ["several"] : [])]);
  if (!document.hidden && document.hasFocus()) return;
  if (arrived.length > MOST_AT_ONCE)
    return showNotification("several", { title: summary(arrived), detail: siteName() });
  for (const item of arrived) await showNotification(tagOf(item), wordsOf(item));
}

const summary = ([first, ...others]: InboxItem[]) =>
  first && others.length === 0 ? wordsOf(first).title : t("inbox.several", { count: others.length + 1 });

const pathOf = ([first, ...others]: InboxItem[]) =>
  (first && others.length === 0 && wordsOf(first).href) || "/inbox";

/** Whether a card, a bar or a game's own screen already sounds for it. */
function isToldElsewhere({ kind, game, challenge }: InboxItem): boolean {
  if (game) {
    const isOnScreen = location.pathname === `/game/${game.id}` || !isLeadTab(game.id);
    return kind !== "time_low" && (isOnScreen || !!liveClock(game.settings.clock));
  }
  return challenge ? hasCard(challenge) : kind !== "seek_closed";
}
