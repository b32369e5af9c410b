import { useSignalEffect } from "@preact/signals";
import { useLocation } from "preact-iso/router";
import { liveClock } from "../game/describe";
import { isSolo } from "../game/seats";
import { t } from "../i18n";
import { gameTitle } from "../lobby/gameTitle";
import { isLive } from "../lobby/runningGames";
import { isAwaited } from "../lobby/start";
import { myGames, startedGame } from "../lobby/state";
import { isCanceling } from "../lobby/withdraw";
import { attention } from "../state/attention";
import { keepNotice, notify } from "../state/notices";
import { isLeadTab } from "../state/tabs";

/**
 * One tab goes to a game when it starts. A player stays in a timed game instead, unless that one is played
 * alone and a person is waiting in the new one. A game that can wait takes only a user who has just asked for it.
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
    // A slow tournament starts many games at once, and has a call of its own.
    if (!started || (started.tournament && !isLive(started))) return;
    const isBusy = shown && (isLive(shown) || (liveClock(shown.settings.clock) && !isLive(started)));
    const canWait =
      !isLive(started) && !isSolo(started) && !isAwaited(started.settings) && path !== `/invite/${id}`;
    const actions = [{ label: () => t("app.goToGame"), href }];
    if (canWait) {
      // They share one notice, so that none pile up. The inbox sounds if the turn is the user's.
      const text = () => t("lobby.startedWith", { game: gameTitle(started) });
      if (!path.startsWith("/game/")) keepNotice({ key: "started", text, actions, silent: true });
      else if (path !== href) notify(text(), href); // A card would stay over this game's buttons.
    } else if (isBusy) {
      keepNotice({ key: `started.${id}`, text: () => t("lobby.started"), actions });
    } else {
      attention();
      route(href, path === `/invite/${id}`);
    }
  });
  return null;
}
