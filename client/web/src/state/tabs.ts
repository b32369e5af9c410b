// Every open tab gets the same pushes, but only one should jump to a game or make a sound: the one that was
// used last. Its id is kept in localStorage, since a page served over plain HTTP has no Web Locks.

import { readStored, removeStored, writeStored } from "./storage";

const SITE = "site";
const ownId = Math.random();
const topics = new Set<string>();

const leadOf = (topic: string) => readStored<number>(`tab.${topic}`);
const take = (topic: string) => writeStored(`tab.${topic}`, ownId);

function giveUp(topic: string): void {
  if (leadOf(topic) === ownId) removeStored(`tab.${topic}`);
}

/** Whether this is the tab that was used last: of all tabs, or of those that have joined `topic`. */
export const isLeadTab = (topic = SITE): boolean => (leadOf(topic) ?? ownId) === ownId;

/** Count this tab among those that show `topic`, such as a game's id. Returns the function that leaves. */
export function joinTabs(topic: string): () => void {
  topics.add(topic);
  if (!document.hidden || isLeadTab(topic)) take(topic);
  return () => {
    topics.delete(topic);
    giveUp(topic);
  };
}

/** Let any other tab lead, for a screen that an audience watches. Returns the function that ends this. */
export function standAside(): () => void {
  topics.delete(SITE);
  giveUp(SITE);
  return () => void joinTabs(SITE);
}

export function startTabs(): void {
  joinTabs(SITE);
  for (const use of ["focus", "pageshow", "visibilitychange", "pointerdown", "keydown"]) {
    addEventListener(use, () => document.hidden || topics.forEach(take), { capture: true });
  }
  addEventListener("pagehide", () => topics.forEach(giveUp));
  // When the lead closes, the others all step in, and the last to write stays.
  addEventListener("storage", () => {
    for (const topic of topics) if (leadOf(topic) === undefined) take(topic);
  });
}
