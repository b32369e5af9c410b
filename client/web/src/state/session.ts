import { signal } from "@preact/signals";
import { Failure, failedWith } from "../net/failure";
import { rest } from "../net/rest";
import { Socket } from "../net/socket";
import type { UserView } from "../protocol.generated";

export const me = signal<UserView | undefined>(undefined);
/** Why the last attempt to connect failed, if the server gave a reason. */
export const connectionError = signal<unknown>(undefined);

// Tabs share one cookie, so they must all be the same user. A tab that may have changed the cookie tells the
// others. Each of those aborts whatever it was asking about its user, and asks again. A Web Lock would
// not do, because a page served over plain HTTP has none.
const otherTabs = new BroadcastChannel("wuzi.session");
// This outlives an attempt, because a request for a guest can set the cookie and then fail or be aborted.
let mayHaveSetCookie = false;

/** Find out who the cookie says we are. A visitor without one becomes a guest. */
async function identify(signal: AbortSignal): Promise<void> {
  try {
    let { user } = await rest.me(signal);
    if (!user) {
      mayHaveSetCookie = true;
      await rest.guest(signal);
      // Another tab may have become a guest at the same moment, and only one cookie stays.
      ({ user } = await rest.me(signal));
    }
    signal.throwIfAborted();
    if (!user) throw new Failure("cookies_blocked");
    me.value = user;
    connectionError.value = undefined;
    if (mayHaveSetCookie) otherTabs.postMessage(user.id);
    mayHaveSetCookie = false;
  } catch (error) {
    if (!signal.aborted) connectionError.value = failedWith(error, "offline") ? undefined : error;
    throw error;
  }
}

export const socket = new Socket(identify);

export function startSession(): void {
  addEventListener("online", () => socket.wake());
  document.addEventListener("visibilitychange", () => document.hidden || socket.wake());
  // A message is either "changed" or the id of the user that its sender found. That user need not reconnect.
  otherTabs.onmessage = ({ data }) => data === me.peek()?.id || socket.connect();
  socket.connect();
}

/** Sign in, register or sign out. */
export async function changeUser(change: () => Promise<unknown>): Promise<void> {
  await change();
  await socket.connect();
  otherTabs.postMessage("changed");
}
