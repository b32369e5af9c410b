// This tab's workspace, which is stored as it changes and kept in step with other tabs that show it.
import { effect, signal, untracked } from "@preact/signals";
import { AnalysisGame } from "./analysisGame";
import {
  type Contents,
  type Entry,
  entries,
  hasWork,
  keyOf,
  readContents,
  readEntry,
  remove,
  surplus,
  writeContents,
  writeEntry,
} from "./shelf";
import { Workspace } from "./workspace";

const TAB_KEY = "wuzi.board";
// Wuzi 0.1.0 kept one game for each tab under this key.
const RELEASED_KEY = "wuzi.study";

export const workspace = signal<Workspace | undefined>(undefined);
/** The browser refused to store the workspace, so it lasts only as long as the page. */
export const isNotKept = signal(false);

// The stored work as this tab last knew it. If it is different now, another tab has changed it.
let known = "";
let hasContents = false;
let hasEntry = false;

const workIn = ({ edits = {}, draft, isUnsaved }: Entry) => JSON.stringify([edits, draft, !!isUnsaved]);
// `randomUUID` is missing on a club's plain HTTP.
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

function show(entry: Entry, contents: Contents): void {
  known = workIn(readEntry(entry.id) ?? entry);
  hasEntry = false;
  workspace.value = new Workspace(entry, contents);
}

async function storeContents(id: string, contents: Contents): Promise<boolean> {
  return writeContents(id, contents).then(
    () => true,
    () => false,
  );
}

/** Put games on the board. With an `id` in `entry`, they replace that stored workspace. */
export async function put(contents: Contents, entry: Partial<Entry> = {}): Promise<void> {
  const id = entry.id ?? newId();
  hasContents = await storeContents(id, contents);
  show({ ...entry, id }, contents);
  for (const old of surplus(entries())) remove(old.id);
}

/** Put a stored workspace on the board, unless the browser has lost its games. */
export async function bringBack(entry: Entry): Promise<boolean> {
  const contents = await readContents(entry.id);
  if (!contents) return false;
  hasContents = true;
  show(readEntry(entry.id) ?? entry, contents);
  return true;
}

function keep(shown: Workspace, entry: Entry): void {
  const stored = readEntry(entry.id);
  if (hasEntry && !stored) {
    // Another tab has cleared it away, and the user is still working on it here.
    void put(shown.contents, entry);
    return;
  }
  if (stored && workIn(stored) !== known) {
    // If both tabs have changed it, each keeps its own.
    if (workIn(entry) === known) follow(shown, stored);
    else void put(shown.contents, { ...entry, id: undefined });
    return;
  }
  try {
    writeEntry(entry);
    sessionStorage.setItem(TAB_KEY, entry.id);
    known = workIn(entry);
    hasEntry = true;
    isNotKept.value = !hasContents;
  } catch {
    isNotKept.value = true;
  }
}

function follow(shown: Workspace, stored: Entry): void {
  const { index, place } = shown.entry;
  show({ ...stored, index, place }, shown.contents);
}

effect(() => {
  const shown = workspace.value;
  const entry = shown?.entry;
  if (shown && entry) untracked(() => keep(shown, entry));
});

addEventListener("storage", ({ key }) => {
  const shown = workspace.value;
  if (!shown || key !== keyOf(shown.origin.id)) return;
  const stored = readEntry(shown.origin.id);
  if (stored && workIn(stored) !== known && workIn(shown.entry) === known) follow(shown, stored);
});

addEventListener("beforeunload", (event) => {
  if (isNotKept.value && workspace.value && hasWork(workspace.value.entry)) event.preventDefault();
});

function fromTab(key: string): string {
  try {
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

async function restoreReleased(): Promise<void> {
  const { record, source, forks, isUnsaved } = JSON.parse(fromTab(RELEASED_KEY));
  const game = new AnalysisGame(record);
  game.goTo((forks as number[]).reduce((node, index) => node.children[index] ?? node, game.root));
  // Its changes are part of its record, so an unfinished game can be fetched again only if it has none.
  const isLive = source.includes("game=") && !record.reason && !isUnsaved;
  await put({ games: [record], isLive }, { source, isUnsaved, place: game.place });
  if (!isNotKept.value) sessionStorage.removeItem(RELEASED_KEY);
}

/** Settles once what this tab showed before a reload, if anything, is back. */
export const restored: Promise<unknown> = restoreReleased().catch(() => {
  const entry = readEntry(fromTab(TAB_KEY));
  return entry && bringBack(entry);
});
