import { useSignalEffect } from "@preact/signals";
import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { isLive } from "../lobby/runningGames";
import { myGames, startedGame } from "../lobby/state";
import { isCanceling } from "../lobby/withdraw";
import { attention } from "../state/attention";
import { keepNotice } from "../state/notices";
import { isLeadTab } from "../state/tabs";

/**
 * One tab goes to a game when it starts. A player stays in a timed game instead, unless that one is played
 * alone and a person is waiting in the new one.
 */
export function FollowNewGames() {
  const { path, route } = useLocation();
  useSignalEffect(() => {
    const id = startedGame.value;
    // The game may have come of the seek that is being canceled, and is then aborted.
    if (!id || isCanceling()) return;
    startedGame.value = undefined;
    const href = `/game/${id}`;
    if (!isLeadTab()) return;
    const started = myGames.peek().find((game) => game.id === id);
    const shown = myGames.peek().find((game) => game.id !== id && path === `/game/${game.id}`);
    if (!started) return;
    const isBusy = shown && (isLive(shown) || (shown.settings.clock && !isLive(started)));
    if (isBusy) {
      keepNotice({
        key: `started.${id}`,
        text: () => t("lobby.started"),
        actions: [{ label: () => t("app.goToGame"), href }],
      });
    } else {
      attention();
      route(href, path === `/invite/${id}`);
    }
  });
  return null;
}
