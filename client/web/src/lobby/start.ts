import { t } from "../i18n";
import type { Request } from "../net/socket";
import { socket } from "../state/session";
import { confirm } from "../ui/confirm";
import { gameTitle } from "./gameTitle";
import { runningGames } from "./runningGames";

type GameRequest = Extract<Request, { type: "seek" | "offer" | "answer" }> | { type: "accept"; seek: string };

const underWay = new Set<string>();

/**
 * Send a request that can lead to a game: a seek, an accept, or the offer or answer of a rematch. If a timed
 * game is running, the user is asked first. Gives undefined if they back out, or if this very request is
 * still waiting for its reply.
 */
export async function askForGame<R extends GameRequest>(request: R) {
  const key = JSON.stringify(request);
  if (underWay.has(key)) return undefined;
  underWay.add(key);
  try {
    const running = runningGames.peek();
    const isWanted =
      !running[0] ||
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
  }
}
