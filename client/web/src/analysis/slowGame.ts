import { myGames } from "../lobby/state";
import type { Workspace } from "./workspace";

/** Whether the board has a slow game that is still going. Its players may move stones and use the explorer. */
export function hasSlowGame({ contents: { isLive, games } }: Workspace): boolean {
  const clock = games[0]?.clock;
  return !!isLive && !!clock && "days" in clock;
}

/** The engine stays off for all of that game's variations: for its players, and if it is rated for anybody. */
export const barsEngine = (workspace: Workspace) =>
  hasSlowGame(workspace) &&
  (!!workspace.contents.games[0]?.rated ||
    myGames.value.some(({ id }) => workspace.origin.source?.includes(`game=${id}`)));
