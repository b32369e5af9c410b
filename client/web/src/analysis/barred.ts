import { computed } from "@preact/signals";
import { paceOf } from "../game/describe";
import { myGames } from "../lobby/state";

/** Nothing may help with a rated or tournament game. In a slow one, the server bars only its own position. */
export const isHelpBarred = computed(() =>
  myGames.value.some(
    ({ settings, tournament }) => (settings.rated || tournament) && paceOf(settings) !== "slow",
  ),
);
