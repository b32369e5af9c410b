// The system's notifications. They go through a service worker, since a phone shows no others.

import { readStored, writeStored } from "../state/storage";
import type { Words } from "./words";
import worker from "./worker.js?url&no-inline";

const STORAGE_KEY = "notifications";

/** A page that is served over plain HTTP has none, nor has Safari's on an iPhone until it is installed. */
export const hasNotifications = "Notification" in window && "serviceWorker" in navigator;

export const areNotificationsBlocked = () => hasNotifications && Notification.permission === "denied";
export const areNotificationsOn = () =>
  hasNotifications && Notification.permission === "granted" && !!readStored<boolean>(STORAGE_KEY);

/** Call this only on a click, since it may ask for the browser's permission. */
export async function setNotifications(isWanted: boolean): Promise<void> {
  if (areNotificationsOn()) await closeNotificationsExcept([]);
  const isAllowed = isWanted && (await Notification.requestPermission()) === "granted";
  if (isAllowed) await registration();
  writeStored(STORAGE_KEY, isAllowed);
}

export async function showNotification(
  tag: string,
  { title, detail, href = "/inbox" }: Words,
): Promise<void> {
  // Without `renotify`, time running low would silently replace the same game's "Your turn".
  const options = { tag, renotify: true, body: detail, icon: "/icon-192.png", data: href };
  await (await registration()).showNotification(title, options);
}

export async function closeNotificationsExcept(tags: string[]): Promise<void> {
  for (const shown of await (await registration()).getNotifications())
    if (!tags.includes(shown.tag)) shown.close();
}

let registered: ServiceWorkerRegistration | undefined;

async function registration(): Promise<ServiceWorkerRegistration> {
  registered ??= await navigator.serviceWorker.register(worker);
  const starting = registered.installing ?? registered.waiting;
  while (!registered.active && starting && starting.state !== "redundant") {
    await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
  }
  return registered;
}
