import { batch, computed, effect, signal } from "@preact/signals";
import { Failure, failedWith } from "../net/failure";
import { rest } from "../net/rest";
import { Socket } from "../net/socket";
import type { UserView } from "../protocol.generated";
import { refreshSite } from "./catalog";
import { forgetChanges, noteChange } from "./renames";
import { readStored, removeStored, writeStored } from "./storage";

export const me = signal<UserView | undefined>(undefined);
/** Why the last attempt to connect failed, if the server gave a reason. */
export const connectionError = signal<unknown>(undefined);
/** Who the user was, if their sign-in has ended without their asking here. They must choose how to go on. */
export const signedOut = signal<UserView | undefined>(undefined);
/** Why the server will not let the visitor in as they are: the site takes no guests, or they are banned. */
export const turnedAway = signal<Failure | undefined>(undefined);
/** Whether there is no user, and will be none until the visitor acts. Nothing reconnects meanwhile. */
export const isShutOut = computed(() => !!(signedOut.value ?? turnedAway.value));

// Tabs share one cookie, so they must all be the same user. A tab that may have changed the cookie tells the
// others. Each of those aborts whatever it was asking about its user, and asks again. A Web Lock would
// not do, because a page served over plain HTTP has none.
const otherTabs = new BroadcastChannel("wuzi.session");
// This outlives an attempt, because a request for a guest can set the cookie and then fail or be aborted.
let mayHaveSetCookie = false;
// The server closes the socket before it answers a change of user, and until then the cookie is out of date.
let changing: Promise<unknown> = Promise.resolve();
let attempts = 0;

/** Whose sign-in has ended, now that the cookie names nobody. A guest of an earlier visit is not missed. */
function formerUser(): UserView | undefined {
  const last = readStored<UserView>("user");
  return last?.guest && last.id !== (me.peek() ?? signedOut.peek())?.id ? undefined : last;
}

function become(user: UserView | undefined, former?: UserView, refusal?: Failure): void {
  if (user) writeStored("user", user);
  batch(() => {
    me.value = user;
    signedOut.value = former;
    turnedAway.value = refusal;
    connectionError.value = undefined;
  });
}

/** Find out who the cookie says we are. A new visitor becomes a guest, if the site takes guests. */
async function identify(signal: AbortSignal, wait: number): Promise<void> {
  const init = { signal, waits: [wait] };
  attempts++;
  try {
    await changing;
    let { user } = await rest.me(init);
    signal.throwIfAborted();
    if (!user) {
      const former = formerUser();
      if (former) {
        socket.close();
        return become(undefined, former);
      }
      mayHaveSetCookie = true;
      await rest.guest(init);
      // Another tab may have become a guest at the same moment, and only one cookie stays.
      ({ user } = await rest.me(init));
    }
    signal.throwIfAborted();
    if (!user) throw new Failure("cookies_blocked");
    become(user);
    if (mayHaveSetCookie) otherTabs.postMessage(user.id);
    mayHaveSetCookie = false;
  } catch (error) {
    if (failedWith(error, "guests_off", "banned") && !signal.aborted) {
      socket.close();
      return become(undefined, undefined, error as Failure);
    }
    if (!signal.aborted) connectionError.value = failedWith(error, "offline") ? undefined : error;
    throw error;
  }
}

export const socket = new Socket(identify);

/** A first visit can ask for something before it has become a guest. Then it asks again as that guest. */
export async function asSomeone<T>(ask: () => Promise<T>): Promise<T> {
  if (me.peek()) return ask();
  try {
    return await ask();
  } catch (error) {
    if (!failedWith(error, "not_signed_in")) throw error;
    let stopWaiting = () => {};
    await new Promise((resolve) => {
      stopWaiting = me.subscribe((user) => user && resolve(user));
    });
    stopWaiting();
    return ask();
  }
}

export function startSession(): void {
  addEventListener("online", () => socket.wake());
  document.addEventListener("visibilitychange", () => document.hidden || socket.wake());
  // A message is either "changed" or the id of the user that its sender found. That user need not reconnect.
  otherTabs.onmessage = ({ data }) => data === me.peek()?.id || socket.connect();
  socket.listen((push) => {
    if (push.type !== "user_changed") return;
    noteChange(push);
    if (push.user.id === me.peek()?.id) become(push.user);
  });
  socket.connected.subscribe((isConnected) => isConnected && forgetChanges());
  effect(() => {
    // The first attempt comes with a fresh catalog. A later one may follow a restart.
    if ((socket.connected.value || turnedAway.value) && attempts > 1) refreshSite();
  });
  socket.connect();
}

/** The guest that this browser was until the site stopped taking guests. Their games can go to an account. */
export function shutOutGuest(): UserView | undefined {
  const last = readStored<UserView>("user");
  return failedWith(turnedAway.value, "guests_off") && last?.guest ? last : undefined;
}

/** Sign in, register or sign out. If the cookie then names nobody, the user becomes a new guest. */
export async function changeUser(change?: () => Promise<unknown>): Promise<void> {
  const changed = (async () => {
    await change?.();
    removeStored("user");
  })();
  changing = changed.catch(() => {});
  await changed;
  await socket.connect();
  otherTabs.postMessage("changed");
}
