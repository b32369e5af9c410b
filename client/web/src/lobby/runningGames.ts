// The clocks of the user's timed games, kept current on every screen.

import { computed, effect, signal } from "@preact/signals";
import { paceOf } from "../game/describe";
import { GameTime } from "../game/gameTime";
import { isSolo } from "../game/seats";
import type { GameEvent, GameSummary } from "../protocol.generated";
import { socket } from "../state/session";
import { myGames } from "./state";

export type Timing = Pick<GameEvent, "seq" | "next" | "clocks" | "running" | "countdowns"> & {
  time: GameTime;
};

export const timings = signal<Record<string, Timing>>({});

/** A live game is played in one sitting by two people. So is a tournament's with no clock, which waits for nobody. */
export const isLive = (game: GameSummary) =>
  game.tournament ? paceOf(game.settings) !== "slow" : paceOf(game.settings) === "live" && !isSolo(game);

const timedGames = computed(() =>
  myGames.value.filter((game) => isLive(game) || paceOf(game.settings) === "live"),
);
const timedIds = computed(() => timedGames.value.map(({ id }) => id).join(" "));

/** The games that waiting can lose or abort, live ones first. A game alone is safe until its clock starts. */
export const runningGames = computed(() => [
  ...timedGames.value.filter(isLive),
  ...timedGames.value.filter((game) => !isLive(game) && (timings.value[game.id]?.running ?? null) !== null),
]);

function record(id: string, { seq, next, clocks, running, countdowns }: Omit<Timing, "time">): void {
  const ids = timedIds.peek().split(" ");
  if (!ids.includes(id) || seq < (timings.peek()[id]?.seq ?? 0)) return;
  const kept = Object.entries(timings.peek()).filter(([other]) => ids.includes(other));
  const time = new GameTime();
  time.start();
  timings.value = { ...Object.fromEntries(kept), [id]: { seq, next, clocks, running, countdowns, time } };
}

function watch(ids: string): void {
  for (const id of ids.split(" ").filter(Boolean)) {
    socket.request({ type: "watch", game: id }).then(
      ({ game }) => record(id, game),
      () => {}, // The bar then leads back without a clock, until the game's next event or a reconnection.
    );
  }
}

/** A game's screen stops watching when it closes, which is just when the bar needs the game's events. */
export function watchForBar(id: string): void {
  if (timedGames.peek().some((game) => game.id === id)) watch(id);
}

effect(() => {
  if (socket.connected.value) watch(timedIds.value);
});
// The page's own time may stop while the device sleeps.
document.addEventListener("visibilitychange", () => document.hidden || watch(timedIds.peek()));
socket.listen((push) => {
  if (push.type === "event") record(push.game, push);
  else if (push.type === "game_paused") timings.peek()[push.game]?.time.stop();
});
