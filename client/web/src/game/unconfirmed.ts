// A move that the server has not confirmed. It outlasts a lost connection, its game's screen and a reload.
// Sending a move twice is harmless, so it is sent again after every reconnection.

import { effect, signal } from "@preact/signals";
import { failedWith } from "../net/failure";
import { showError } from "../state/notices";
import { socket } from "../state/session";
import { readStored, writeStored } from "../state/storage";

const RETRY_AFTER = 1000;
const STORAGE_KEY = "moves";

interface Move {
  game: string;
  point: string;
  version: number;
  /** The reply comes before the event that brings the stone, so the move is shown for that long too. */
  isAccepted?: boolean;
}

const waiting = signal(readStored<Move[]>(STORAGE_KEY) ?? []);

export const unconfirmedIn = (game: string) => waiting.value.find((move) => move.game === game);

function setWaiting(game: string, ...move: Move[]): void {
  const others = (all: Move[]) => all.filter((old) => old.game !== game);
  waiting.value = [...others(waiting.peek()), ...move];
  // Other tabs store theirs here too.
  const toSend = move.filter(({ isAccepted }) => !isAccepted);
  writeStored(STORAGE_KEY, [...others(readStored<Move[]>(STORAGE_KEY) ?? []), ...toSend]);
}

export function sendMove(move: Move): void {
  setWaiting(move.game, move);
  deliver(move);
}

/** Forget a move that was meant for another version of its game. */
export function settleMove(game: string, version: number): void {
  if (waiting.peek().some((move) => move.game === game && move.version !== version)) setWaiting(game);
}

async function deliver(move: Move): Promise<void> {
  const isWaiting = () => waiting.peek().includes(move);
  if (!isWaiting() || move.isAccepted) return;
  try {
    await socket.request({ type: "move", ...move });
    if (isWaiting()) setWaiting(move.game, { ...move, isAccepted: true });
  } catch (error) {
    if (failedWith(error, "offline")) return;
    if (failedWith(error, "unavailable")) return void setTimeout(() => deliver(move), RETRY_AFTER);
    if (isWaiting()) showError(error);
  }
  if (isWaiting()) setWaiting(move.game);
}

effect(() => {
  if (socket.connected.value) waiting.peek().forEach(deliver);
});
