import { useSignalEffect } from "@preact/signals";
import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { myGames, startedGame } from "../lobby/state";
import { attention } from "../state/attention";
import { keepNotice } from "../state/notices";
import { isLeadTab } from "../state/tabs";

/** One tab goes to a game when it starts, unless that would pull the player out of a timed game. */
export function FollowNewGames() {
  const { path, route } = useLocation();
  useSignalEffect(() => {
    const id = startedGame.value;
    if (!id) return;
    startedGame.value = undefined;
    const href = `/game/${id}`;
    if (!isLeadTab()) return;
    const isBusy = myGames
      .peek()
      .some((game) => game.id !== id && game.settings.clock && path === `/game/${game.id}`);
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
