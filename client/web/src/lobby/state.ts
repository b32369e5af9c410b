import { batch, computed, effect, signal } from "@preact/signals";
import { liveClock } from "../game/describe";
import { t } from "../i18n";
import { failedWith, isRefusedForNow } from "../net/failure";
import type { ClosedSeek, GameSummary, SeekView, TurnChanged } from "../protocol.generated";
import { notify, showError } from "../state/notices";
import { me, socket } from "../state/session";
import { readStored, writeStored } from "../state/storage";
import { confirm } from "../ui/confirm";
import { forgetClosing, tellOfClosing, tellOfEnd, tellOfGame } from "./news";
import { isWithdrawn, settleWithdrawals } from "./withdraw";

// The user's own seeks are stored, so that a page which a phone has closed can still say what became of them.
const STORAGE_KEY = "seeks";

export const seeks = signal<SeekView[]>([]);
export const myGames = signal<(GameSummary & { seq?: number })[]>([]);
/** The id of a game of this user's that has just started, until the app has gone to it. */
export const startedGame = signal<string | undefined>(undefined);
export const computerLevels = signal<number[]>([]);
export const engines = signal<string[]>([]);
export const announcement = signal<string | null>(null);
export const hasLobby = signal(false);
export const lobbyIsOpen = signal(false);
/** The ids of challenges that were sent to somebody who was offline. */
export const sentToOffline = signal<string[]>([]);
/** The user to whom `seeks` and `myGames` belong. */
let loadedFor: number | undefined;
/** Games to abort when the connection is back. */
const unwanted = new Set<string>();
const fresh = new Set<string>();

export const isMine = (seek: SeekView) => seek.user.id === me.value?.id;
const isForMe = (seek: SeekView) => seek.opponent_id === me.value?.id && !isMine(seek);
export const myChallenges = computed(() => seeks.value.filter((seek) => isForMe(seek) && !isWithdrawn(seek)));

/** Whether a seek of the user's, or for them, has been made since this page was opened. */
export const isFresh = (seek: SeekView) => fresh.has(seek.id);

/** A challenge that waits is in the inbox. It covers a screen only if it has no clock and has just been made. */
export const hasCard = (seek: SeekView) => !seek.expires_at || (!seek.settings.clock && isFresh(seek));

export function noteOnline(userId: number): void {
  const isTheirs = (id: string) => seeks.peek().some((seek) => seek.id === id && seek.opponent_id === userId);
  sentToOffline.value = sentToOffline.peek().filter((id) => !isTheirs(id));
}

/** Signing in or out gives up the user's unfinished games, so ask first if there are any. */
export async function mayLeaveGames(): Promise<boolean> {
  return (
    myGames.value.length === 0 || confirm({ question: t("account.leaveGames"), action: t("account.leave") })
  );
}

// Our own seeks and challenges are pushed on every screen. Other people's are wanted only in the lobby.
async function refresh(keepWatching: boolean): Promise<void> {
  const watching = socket.request({ type: "watch_lobby" });
  if (!keepWatching) socket.request({ type: "unwatch_lobby" }).catch(() => {});
  const { lobby } = await watching;

  const isSameUser = loadedFor === me.peek()?.id;
  const seeksBefore = isSameUser ? seeks.peek() : (readStored<SeekView[]>(STORAGE_KEY) ?? []);
  const gamesBefore = isSameUser ? myGames.peek() : lobby.games;
  loadedFor = me.peek()?.id;
  batch(() => {
    hasLobby.value = true;
    myGames.value = lobby.games;
    setSeeks(lobby.seeks);
    computerLevels.value = lobby.computer_levels;
    engines.value = lobby.engines;
    announcement.value = lobby.announcement;

    // Catch up with what happened while the connection was down, or the page closed.
    startedGame.value = without(lobby.games, gamesBefore)[0]?.id ?? startedGame.peek();
    for (const game of without(gamesBefore, lobby.games)) if (liveClock(game.settings.clock)) tellOfEnd(game);
    for (const seek of without(seeksBefore, lobby.seeks)) {
      const closed = lobby.closed_seeks.find((one) => one.seek === seek.id);
      const id = closed?.game;
      if (id && isMine(seek) && !isWithdrawn(seek)) {
        if (!hasGame(id) && !seek.expires_at) tellOfGame(id, () => t("running.missed"));
        else if (hasGame(id) && !isSameUser) startedGame.value = id;
      }
      onClosed(seek, closed);
    }
    for (const game of unwanted) if (hasGame(game)) abortUnwanted(game);
    unwanted.clear();
    settleWithdrawals((id) => !lobby.seeks.some((seek) => seek.id === id));
  });
}

const without = <T extends { id: string }>(all: T[], others: T[]) =>
  all.filter(({ id }) => !others.some((other) => other.id === id));
const hasGame = (id: string) => myGames.peek().some((game) => game.id === id);

function setSeeks(all: SeekView[]): void {
  seeks.value = all;
  writeStored(STORAGE_KEY, all.filter(isMine));
}

function onClosed(seek: SeekView, closed?: ClosedSeek): void {
  if (!isMine(seek) && !isForMe(seek)) return;
  // A game takes the id of its seek, which is all there is to go by if the server has not said.
  const game = closed?.game ?? (hasGame(seek.id) ? seek.id : undefined);
  if (isWithdrawn(seek)) {
    if (game && isMine(seek) && hasGame(game)) abortUnwanted(game);
  } else if (!game && !(closed?.cause === "playing" && arePlaying(seek))) {
    // The inbox says why a waiting seek of the user's has closed. One for them that had no card just goes.
    if (isMine(seek) ? seek.expires_at && closed?.cause !== "playing" : !hasCard(seek)) return;
    tellOfClosing(seek, isMine(seek), closed);
  }
}

/** Whether a seek's two users have a game, as when each challenged the other and one accepted. */
const arePlaying = (seek: SeekView) =>
  [seek.user.id, seek.opponent_id].every((id) =>
    myGames.peek()[0]?.players.some((player) => player.id === id),
  );

/** Turns that pass through different nodes may arrive out of order. */
function showTurn({ game: id, seq, to_move, deadline }: TurnChanged): void {
  myGames.value = myGames.value.map((game) =>
    game.id === id && seq > (game.seq ?? 0) ? { ...game, seq, to_move, deadline } : game,
  );
}

/** The seek was taken before its cancel reached the server. */
function abortUnwanted(game: string): void {
  if (startedGame.peek() === game) startedGame.value = undefined;
  socket.request({ type: "abort", game }).then(
    () => tellOfGame(game, () => t("lobby.canceledLate")),
    (error) => {
      if (failedWith(error, "offline")) return unwanted.add(game);
      notify(t("lobby.notCanceled"));
      startedGame.value = game;
    },
  );
}

effect(() => {
  const keepWatching = lobbyIsOpen.value;
  let retry: number | undefined;
  const attempt = () =>
    refresh(keepWatching).catch((error) => {
      if (socket.connected.peek()) showError(error);
      if (isRefusedForNow(error)) retry = setTimeout(attempt, 2000);
    });
  if (socket.connected.value) attempt();
  return () => clearTimeout(retry);
});

socket.listen((push) => {
  if (push.type === "announcement") {
    announcement.value = push.text;
  } else if (push.type === "seek_opened") {
    if (isMine(push.seek) || isForMe(push.seek)) {
      fresh.add(push.seek.id);
      forgetClosing(push.seek);
    }
    setSeeks([...without(seeks.value, [push.seek]), push.seek]);
    if (push.opponent_online === false) sentToOffline.value = [...sentToOffline.value, push.seek.id];
  } else if (push.type === "seek_closed") {
    const closed = seeks.value.find((seek) => seek.id === push.seek);
    batch(() => {
      setSeeks(seeks.value.filter((seek) => seek !== closed));
      if (closed) onClosed(closed, push);
      settleWithdrawals((id) => id === push.seek);
    });
  } else if (push.type === "game_started") {
    myGames.value = [push.game, ...myGames.value.filter((game) => game.id !== push.game.id)];
    startedGame.value = push.game.id;
  } else if (push.type === "turn_changed") {
    showTurn(push);
  } else if (push.type === "event" && push.event.kind === "ended") {
    const ended = myGames.value.find((game) => game.id === push.game);
    myGames.value = myGames.value.filter((game) => game !== ended);
    if (ended && liveClock(ended.settings.clock)) tellOfEnd(ended, push.event.result);
  }
});
