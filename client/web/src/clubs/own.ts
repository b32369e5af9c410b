// The user's own clubs, and the rules of their class, kept current on every screen.

import { computed, effect, signal } from "@preact/signals";
import { t } from "../i18n";
import { keepTrying } from "../net/backoff";
import { failedWith, isPassing, isRefusedForNow } from "../net/failure";
import { call } from "../net/rest";
import type { ClubSummary, OwnClubs } from "../protocol.generated";
import { keepNotice } from "../state/notices";
import { me, socket } from "../state/session";
import { dropPapers } from "./papers";

export const clubPath = (id: string, part = "") => `/clubs/${encodeURIComponent(id)}${part && `/${part}`}`;

const member = computed(() => (me.value?.guest ? undefined : me.value?.id));
const loaded = signal<(OwnClubs & { user: number }) | undefined>(undefined);
const own = computed(() => (loaded.value?.user === member.value ? loaded.value : undefined));

/** Undefined until they are known. */
export const ownClubs = computed(() => (me.value?.guest ? [] : own.value?.items));
/** The rules of the user's class, if a leader made their account. */
export const asPupil = computed(() => own.value?.pupil ?? undefined);
export const roleIn = (id: string | null) => ownClubs.value?.find(({ club }) => club.id === id)?.role;

/** This grows whenever one of the user's clubs may have changed. What shows a club loads again with it. */
export const clubChanges = signal(0);
export const noteClubChange = () => void clubChanges.value++;

const ownDoing = new Set<string>();

/** Leave a club, close it or step down. The user needs no notice of that. */
export async function changeOwnPlace(id: string, change: () => Promise<unknown>): Promise<void> {
  ownDoing.add(id);
  await change().catch((error) => {
    ownDoing.delete(id);
    throw error;
  });
}

function tell({ id, name }: ClubSummary, news: "out" | "closed" | "leader" | "member"): void {
  keepNotice({ key: `club.${id}`, text: () => t(`clubNews.${news}`, { club: name }), silent: true });
}

const isClosed = (id: string) =>
  call(clubPath(id)).then(
    () => false,
    (error) => failedWith(error, "club_not_found"),
  );

function tellOfChanges(before: OwnClubs, after: OwnClubs): void {
  for (const { club, role } of before.items) {
    const now = after.items.find((other) => other.club.id === club.id)?.role;
    if (now === role) continue;
    // Slips are for leaders' eyes, and the page that discards them is out of reach now.
    if (role === "leader") dropPapers(club.id);
    if (ownDoing.delete(club.id)) continue;
    if (now) tell(club, now === "leader" ? "leader" : "member");
    else isClosed(club.id).then((is) => tell(club, is ? "closed" : "out"));
  }
}

effect(() => {
  const [user] = [member.value, clubChanges.value];
  if (user === undefined || !socket.connected.peek()) return;
  const unwanted = new AbortController();
  keepTrying(
    () => call<OwnClubs>("/me/clubs"),
    (error) => isPassing(error) || isRefusedForNow(error),
    unwanted.signal,
  ).then(
    (latest) => {
      if (unwanted.signal.aborted) return;
      const before = own.peek();
      loaded.value = { ...latest, user };
      if (before) tellOfChanges(before, latest);
    },
    () => {},
  );
  return () => unwanted.abort();
});

socket.listen((push) => push.type === "club_changed" && noteClubChange());
// A push may have been missed.
socket.connected.subscribe((isConnected) => isConnected && noteClubChange());
