import { signal } from "@preact/signals";
import { socket } from "../state/session";
import { useTicks } from "../ui/fresh";
import { openReports } from "./state";

const REFRESH_EVERY = 20_000;

/** Counts this tab's acts, failed ones too: a failure often means that the screen was out of date. */
export const actsTried = signal(0);

/** Changes whenever what a moderator sees may have. */
export function useStamp(): string {
  return [actsTried.value, openReports.value, socket.connected.value, useTicks(REFRESH_EVERY)].join();
}
