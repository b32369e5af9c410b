import { paceOf } from "../game/describe";
import { t } from "../i18n";
import type { Request } from "../net/socket";
import type { SettingsOutput } from "../protocol.generated";
import { socket } from "../state/session";
import { confirm } from "../ui/confirm";
import { gameTitle } from "./gameTitle";
import { runningGames } from "./runningGames";
import { seeks } from "./state";

type GameRequest = Extract<Request, { type: "seek" | "offer" | "answer" }> | { type: "accept"; seek: string };

// How long after asking for a game the user is taken to be waiting for it.
const AWAITED_FOR = { live: Infinity, untimed: 5 * 60_000, slow: 2000 };

const underWay = new Set<string>();
let lastAsked = { path: "", at: 0 };

/** Whether the user has just asked for a game in this tab, and is still on the screen where they did. */
export const isAwaited = (settings: SettingsOutput) =>
  underWay.size > 0 ||
  (lastAsked.path === location.pathname && performance.now() - lastAsked.at < AWAITED_FOR[paceOf(settings)]);

/** A slow game takes nobody away from a live one. */
function isForSlowGame(request: GameRequest): boolean {
  const settings =
    request.type === "seek"
      ? request.settings
      : seeks.peek().find(({ id }) => "seek" in request && id === request.seek)?.settings;
  return !!settings?.clock && "days" in settings.clock;
}

/**
 * Send a request that can lead to a game: a seek, an accept, or the offer or answer of a rematch. If a timed
 * game is running, the user is asked first. Gives undefined if they back out, or if this very request is
 * still waiting for its reply.
 */
export async function askForGame<R extends GameRequest>(request: R) {
  const key = JSON.stringify(request);
  if (underWay.has(key)) return undefined;
  underWay.add(key);
  const path = location.pathname;
  try {
    const running = runningGames.peek();
    const isWanted =
      !running[0] ||
      isForSlowGame(request) ||
      (await confirm({
        question: t("second.question"),
        detail: t("second.detail", { game: gameTitle(running[0]) }),
        action: t("second.action"),
      }));
    // The server refuses if there is a live game that the user was not asked about, as another tab's may be.
    return isWanted
      ? await socket.request({ ...request, alongside: running.map(({ id }) => id) })
      : undefined;
  } finally {
    underWay.delete(key);
    lastAsked = { path, at: performance.now() };
  }
}
