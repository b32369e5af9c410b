// The inbox, kept current on every screen. Its page, and telling of new items, load on demand.

import { computed, effect, signal } from "@preact/signals";
import { keepTrying } from "../net/backoff";
import { isPassing, isRefusedForNow } from "../net/failure";
import { call } from "../net/rest";
import type { Inbox } from "../protocol.generated";
import { noteServerTime } from "../state/serverTime";
import { me, socket } from "../state/session";

// A browser's timer overflows at 24 days, and stands still while the device sleeps.
const LONGEST_WAIT = 60 * 60_000;
// A whole tournament's players have the same `changes_at`.
const SPREAD = 10_000;

const latest = signal<(Inbox & { userId?: number }) | undefined>(undefined);

/** Undefined until the server has said, and again as soon as the user is somebody else. */
export const inbox = computed(() => (latest.value?.userId === me.value?.id ? latest.value : undefined));
/** Why the inbox could not be read. */
export const inboxError = signal<unknown>(undefined);

export const dismissItem = (id: string) => call(`/me/inbox/${id}`, { method: "DELETE" });

let reading: AbortController | undefined;
let isStale = false;

/** One request at a time. A change that comes meanwhile leads to one more. */
async function refresh(): Promise<void> {
  isStale = true;
  if (reading || !socket.connected.peek()) return;
  reading = new AbortController();
  const [{ signal }, userId] = [reading, me.peek()?.id];
  isStale = false;
  const read = await keepTrying(
    () => call<Inbox>("/me/inbox"),
    (error) => {
      inboxError.value = error;
      return isPassing(error) || isRefusedForNow(error);
    },
    signal,
  ).catch(() => undefined);
  if (signal.aborted) return;
  reading = undefined;
  if (read) {
    const before = inbox.peek();
    noteServerTime(read.at);
    latest.value = { ...read, userId };
    inboxError.value = undefined;
    if (before && before.items.length + read.items.length > 0) {
      // The count shows even if this code cannot be had.
      import("./announce").then(
        ({ announce }) => announce(before.items, read.items),
        () => {},
      );
    }
  }
  if (isStale) refresh();
}

socket.listen((push) => {
  if (push.type !== "inbox_changed") return;
  if (push.spread) setTimeout(refresh, push.spread * Math.random());
  else refresh();
});

effect(() => {
  if (!socket.connected.value) return;
  refresh();
  return () => {
    reading?.abort();
    reading = undefined;
  };
});

effect(() => {
  const { at = 0, changes_at } = inbox.value ?? {};
  if (!changes_at) return;
  const timer = setTimeout(refresh, Math.min(changes_at - at, LONGEST_WAIT) + SPREAD * Math.random());
  return () => clearTimeout(timer);
});
