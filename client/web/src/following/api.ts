import { signal } from "@preact/signals";
import { call, TWICE, withBody } from "../net/rest";
import type { ChallengeSettings, FoundPlayers, PlayerStatus, PlayerStatuses } from "../protocol.generated";
import { me } from "../state/session";
import { useTicks } from "../ui/fresh";

const REFRESH_EVERY = 5000;

const quote = encodeURIComponent;
const put = withBody("PUT");

export const api = {
  followed: () => call<PlayerStatuses>("/me/following"),
  find: (prefix: string) => call<FoundPlayers>(`/users?${new URLSearchParams({ prefix })}`),
  status: (name: string) => call<PlayerStatus>(`/users/${quote(name)}/status`),
  follow: (name: string, followed: boolean) =>
    call<void>(`/me/following/${quote(name)}`, { method: followed ? "PUT" : "DELETE", waits: TWICE }),
  challengeSettings: () => call<ChallengeSettings>("/me/challenge-settings"),
  saveChallengeSettings: (settings: ChallengeSettings) =>
    put<void>("/me/challenge-settings", settings, TWICE),
};

const changes = signal(0);

/** Have every status on the screen loaded again at once. */
export function refreshStatuses(): void {
  changes.value++;
}

document.addEventListener("visibilitychange", () => document.hidden || refreshStatuses());

/** A stamp for `useFresh`. Who is online or playing changes with no push, so it also changes with time. */
export const useStatusStamp = () => `${me.value?.id} ${changes.value} ${useTicks(REFRESH_EVERY)}`;
