// Canceling and declining. What the user meant is kept, through a lost connection or a reload, until the
// server has closed the seek.

import { effect, signal } from "@preact/signals";
import { t } from "../i18n";
import { failedWith } from "../net/failure";
import type { SeekView } from "../protocol.generated";
import { socket } from "../state/session";
import { readStored, watchStored, writeStored } from "../state/storage";

const RETRY_AFTER = 1000;
const STORAGE_KEY = "withdrawals";

type Withdrawal = { type: "cancel" | "decline"; seek: string };

const waiting = signal(readStored<Withdrawal[]>(STORAGE_KEY) ?? []);

function setWaiting(all: Withdrawal[]): void {
  waiting.value = all;
  writeStored(STORAGE_KEY, all);
}

export const isWithdrawn = ({ id }: Pick<SeekView, "id">) => waiting.value.some(({ seek }) => seek === id);
export const isCanceling = () => waiting.value.some(({ type }) => type === "cancel");

export function withdraw(type: Withdrawal["type"], seek: SeekView): void {
  if (isWithdrawn(seek)) return;
  const request = { type, seek: seek.id };
  setWaiting([...waiting.peek(), request]);
  deliver(request);
}

/** Forget the withdrawals of seeks that have closed. */
export function settleWithdrawals(isClosed: (id: string) => boolean): void {
  const open = waiting.peek().filter(({ seek }) => !isClosed(seek));
  if (open.length < waiting.peek().length) setWaiting(open);
}

export const withdrawalText = () => t(socket.connected.value ? "lobby.canceling" : "lobby.cancelsLater");

function deliver(request: Withdrawal): void {
  if (!waiting.peek().includes(request)) return;
  socket.request(request).catch((error) => {
    // A seek that is not found has closed, and the news of that settles it.
    if (socket.connected.peek() && !failedWith(error, "seek_not_found"))
      setTimeout(() => deliver(request), RETRY_AFTER);
  });
}

effect(() => {
  if (socket.connected.value) waiting.peek().forEach(deliver);
});

// The tab in which the user meant it may be closed before its connection is back.
watchStored(STORAGE_KEY, () => {
  waiting.value = readStored<Withdrawal[]>(STORAGE_KEY) ?? [];
  waiting.peek().forEach(deliver);
});
