// Where workspaces are kept. Games can be large and never change, so they go to IndexedDB once. What the user
// does to them goes to localStorage, whose writes are finished at once and so survive an instant reload.
import type { ReadOptions } from "../net/rest";
import type { Record as GameRecord } from "../protocol.generated";
import type { Edit, Place } from "./analysisGame";
import type { Draft } from "./draft";

/** Browsers have stored these fields. Add to them, and rename none. */
export interface Entry {
  id: string;
  /** The query of the link that it came from, if any. */
  source?: string;
  title?: string;
  usedAt?: number;
  index?: number;
  place?: Place;
  /** By the index of their game. */
  edits?: Record<number, Edit[]>;
  draft?: Draft;
  isUnsaved?: boolean;
}

export interface Contents {
  games: GameRecord[];
  /** The game was still being played when it was fetched. */
  isLive?: boolean;
  /** Kept so that it can be read again with another size. */
  file?: { bytes: ArrayBuffer; options: ReadOptions };
}

export const MAX_UNSAVED = 30;
const MAX_OTHERS = 10;
const PREFIX = "wuzi.board.";
const STORE = "contents";

export const keyOf = (id: string) => PREFIX + id;
export const hasWork = ({ isUnsaved, draft }: Entry) => !!(isUnsaved || draft?.isChanged);

export function readEntry(id: string): Entry | undefined {
  try {
    return JSON.parse(localStorage.getItem(keyOf(id)) ?? "");
  } catch {
    return undefined;
  }
}

/** The most recently used comes first. */
export function entries(): Entry[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(PREFIX) ? (readEntry(key.slice(PREFIX.length)) ?? []) : []))
      .sort((a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0));
  } catch {
    return [];
  }
}

/** Throws if storage is forbidden or full. */
export function writeEntry(entry: Entry, usedAt = Date.now()): void {
  localStorage.setItem(keyOf(entry.id), JSON.stringify({ ...entry, usedAt }));
}

export function readContents(id: string): Promise<Contents | undefined> {
  return transact<Contents | undefined>("readonly", (store) => store.get(id)).catch(() => undefined);
}

export async function writeContents(id: string, contents: Contents): Promise<void> {
  await transact("readwrite", (store) => store.put(contents, id));
}

export function remove(id: string): void {
  localStorage.removeItem(keyOf(id));
  transact("readwrite", (store) => store.delete(id)).catch(() => {});
}

/** The entries past the limits. Games that were only looked at never push out unsaved work. */
export function surplus(all: Entry[]): Entry[] {
  const others = all.filter((entry) => !hasWork(entry));
  return [...all.filter(hasWork).slice(MAX_UNSAVED), ...others.slice(MAX_OTHERS)];
}

function transact<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open("wuzi.analysis", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  }).then((database) =>
    new Promise<T>((resolve, reject) => {
      const transaction = database.transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    }).finally(() => database.close()),
  );
}
