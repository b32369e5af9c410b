// What moderation means for this user, on every screen. The rest of the feature loads on demand.

import { computed, effect, signal } from "@preact/signals";
import { keepTrying } from "../net/backoff";
import { isPassing, isRefusedForNow } from "../net/failure";
import { call } from "../net/rest";
import type { Notices, PlaceView, ReportPage } from "../protocol.generated";
import { me, socket } from "../state/session";

/** Where a chat is. */
export type Place = { kind: "game" | "tournament" | "club"; id: string };

const COUNT_EVERY = 15_000;

const latest = signal<(Notices & { userId?: number }) | undefined>(undefined);

/** Undefined until the server has said, and again as soon as the user is somebody else. */
export const myStatus = computed(() => (latest.value?.userId === me.value?.id ? latest.value : undefined));
export const ownNotices = computed(() => myStatus.value?.items ?? []);
export const isModerator = computed(() => myStatus.value?.role === "moderator");

/** How many reports wait for a moderator. */
export const openReports = signal(0);

/**
 * What keeps the user from writing in a chat: a mute, or else a silence there or in the tournament or club
 * that the chat is `within`.
 */
export function chatBanIn(here: Place, within?: Place) {
  const bans = myStatus.value?.chat_bans ?? [];
  const isHere = (place: PlaceView | null) =>
    [here, within].some((each) => each && place?.kind === each.kind && place.id === each.id);
  return bans.find(({ place }) => !place) ?? bans.find(({ place }) => isHere(place));
}

/** The address holds an id, since moderation changes names. */
export const conductPath = (id: number) => `/moderation/users/${encodeURIComponent(`#${id}`)}`;

let pushes = 0;

export async function refreshStatus(signal?: AbortSignal): Promise<void> {
  const [before, userId] = [pushes, me.peek()?.id];
  const notices = await keepTrying(
    () => call<Notices>("/me/notices"),
    (error) => isPassing(error) || isRefusedForNow(error),
    signal,
  ).catch(() => undefined);
  // A push that came meanwhile is at least as new.
  if (notices && pushes === before && !signal?.aborted) latest.value = { ...notices, userId };
}

socket.listen((push) => {
  if (push.type !== "notices") return;
  pushes++;
  latest.value = { ...push, userId: me.peek()?.id };
});

effect(() => {
  if (!socket.connected.value) return;
  const closed = new AbortController();
  refreshStatus(closed.signal);
  return () => closed.abort();
});

// Nothing is pushed when a mute runs out. The server is asked, because this device's clock may be wrong.
effect(() => {
  const left = Math.min(
    ...(myStatus.value?.chat_bans ?? []).map(({ until }) => (until ?? Infinity) - Date.now()),
  );
  if (left === Infinity || !socket.connected.value) return;
  const timer = setTimeout(refreshStatus, left > 0 ? Math.min(left + 500, 60_000) : 10_000);
  return () => clearTimeout(timer);
});

function countReports(): void {
  if (document.hidden) return;
  call<ReportPage>("/moderation/reports?limit=1").then(
    ({ open }) => (openReports.value = open),
    () => {}, // The count stays as it was until the next try.
  );
}

effect(() => {
  if (!isModerator.value || !socket.connected.value) return;
  countReports();
  const timer = setInterval(countReports, COUNT_EVERY);
  document.addEventListener("visibilitychange", countReports);
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", countReports);
  };
});
