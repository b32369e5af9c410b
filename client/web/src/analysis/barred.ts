import { computed } from "@preact/signals";
import { liveClock } from "../game/describe";
import { myGames } from "../lobby/state";

/** The engine may not help with a live rated game. In a slow one, the server bars only its own position. */
export const isInRatedGame = computed(() =>
  myGames.value.some(({ settings }) => settings.rated && !!liveClock(settings.clock)),
);
