import { computed, effect, signal } from "@preact/signals";
import { t } from "../i18n";
import { failedWith } from "../net/failure";
import type { GameSummary, SeekView } from "../protocol.generated";
import { notify, showError } from "../state/notices";
import { me, socket } from "../state/session";

export const seeks = signal<SeekView[]>([]);
export const myGames = signal<GameSummary[]>([]);
/** The id of a game of this user's that has just started, until the app has gone to it. */
export const startedGame = signal<string | undefined>(undefined);
export const computerLevels = signal<number[]>([]);
export const engines = signal<string[]>([]);
export const announcement = signal<string | null>(null);
export const lobbyIsOpen = signal(false);

export const isMine = (seek: SeekView) => seek.user.id === me.value?.id;
export const myChallenges = computed(() =>
  seeks.value.filter((seek) => seek.opponent_id === me.value?.id && !isMine(seek)),
);

/** Signing in or out gives up the user's unfinished games, so ask first if there are any. */
export function mayLeaveGames(): boolean {
  return myGames.value.length === 0 || confirm(t("account.leaveGames"));
}

// Our own seeks and challenges are pushed on every screen. Other people's are wanted only in the lobby.
async function refresh(keepWatching: boolean): Promise<void> {
  const watching = socket.request({ type: "watch_lobby" });
  if (!keepWatching) socket.request({ type: "unwatch_lobby" }).catch(() => {});
  const { lobby } = await watching;

  // A seek may have been taken while the connection was down.
  const wasWaiting = seeks.value.some(isMine);
  const missed = lobby.games.find((game) => !myGames.value.some((known) => known.id === game.id));
  seeks.value = lobby.seeks;
  myGames.value = lobby.games;
  computerLevels.value = lobby.computer_levels;
  engines.value = lobby.engines;
  announcement.value = lobby.announcement;
  if (wasWaiting && missed) startedGame.value = missed.id;
}

effect(() => {
  const keepWatching = lobbyIsOpen.value;
  let retry: number | undefined;
  const attempt = () =>
    refresh(keepWatching).catch((error) => {
      if (socket.connected.peek()) showError(error);
      if (failedWith(error, "unavailable")) retry = setTimeout(attempt, 2000);
    });
  if (socket.connected.value) attempt();
  return () => clearTimeout(retry);
});

socket.listen((push) => {
  if (push.type === "announcement") {
    announcement.value = push.text;
  } else if (push.type === "seek_opened") {
    seeks.value = [...seeks.value.filter((seek) => seek.id !== push.seek.id), push.seek];
  } else if (push.type === "seek_closed") {
    const closed = seeks.value.find((seek) => seek.id === push.seek);
    seeks.value = seeks.value.filter((seek) => seek !== closed);
    if (closed?.opponent && isMine(closed) && push.reason === "declined") {
      notify(t("lobby.declined", { name: closed.opponent }));
    }
  } else if (push.type === "game_started") {
    myGames.value = [push.game, ...myGames.value.filter((game) => game.id !== push.game.id)];
    startedGame.value = push.game.id;
  } else if (push.type === "event" && push.event.kind === "ended") {
    myGames.value = myGames.value.filter((game) => game.id !== push.game);
  }
});
