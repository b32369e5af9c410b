import { signal } from "@preact/signals";
import { Failure, failedWith } from "../net/failure";
import { rest } from "../net/rest";
import { Socket } from "../net/socket";
import type { UserView } from "../protocol.generated";

export const me = signal<UserView | undefined>(undefined);
/** Why the last attempt to connect failed, if the server gave a reason. */
export const connectionError = signal<unknown>(undefined);

/** Find out who the cookie says we are. A visitor without one becomes a guest. */
async function identify(): Promise<void> {
  try {
    let { user } = await rest.me();
    if (!user) {
      await rest.guest();
      otherTabs.postMessage("changed");
      // Another tab may have become a guest at the same moment, and only one cookie stays.
      ({ user } = await rest.me());
    }
    if (!user) throw new Failure("cookies_blocked");
    me.value = user;
    connectionError.value = undefined;
  } catch (error) {
    connectionError.value = failedWith(error, "offline") ? undefined : error;
    throw error;
  }
}

export const socket = new Socket(identify);

// Tabs share the cookie, so they must all become the same user.
const otherTabs = new BroadcastChannel("wuzi.session");

export function startSession(): void {
  addEventListener("online", () => socket.wake());
  document.addEventListener("visibilitychange", () => document.hidden || socket.wake());
  otherTabs.onmessage = () => socket.connect();
  socket.connect();
}

/** Sign in, register or sign out. */
export async function changeUser(change: () => Promise<unknown>): Promise<void> {
  await change();
  await socket.connect();
  otherTabs.postMessage("changed");
}
