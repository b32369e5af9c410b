// The ways in which games get onto the board. Each asks first if it would replace unsaved work.
import { signal } from "@preact/signals";
import { t } from "../i18n";
import { Failure, failedWith } from "../net/failure";
import { type ReadOptions, rest } from "../net/rest";
import type { Record as GameRecord } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { confirm } from "../ui/confirm";
import { editsBeside } from "./analysisGame";
import { bringBack, isNotKept, put, restored, workspace } from "./keeping";
import { recordFromLink } from "./link";
import { titleOf } from "./names";
import { type Contents, type Entry, entries, hasWork, readEntry, remove, writeEntry } from "./shelf";

const MAX_FILE_BYTES = 4 * 1024 * 1024;
// The board holds a whole tree, which takes a dozen times the file's size. A study fetches only what it shows.
const MAX_LIBRARY_BYTES = 200_000;

export interface LargeFile {
  content: Blob;
  options: ReadOptions;
}

/** The last file, if it was too large for the board. It may become a study instead. */
export const largeFile = signal<LargeFile | undefined>(undefined);

/** Why the last file could not be opened. The board keeps its game in that case. */
export const openError = signal<unknown>(undefined);

/** Whether the board may be given to something else. A set-up that is being finished is not lost by that. */
async function mayReplace({ besidesDraft = false } = {}): Promise<boolean> {
  await restored;
  const entry = workspace.peek()?.entry;
  if (!entry || !(besidesDraft ? entry.isUnsaved : hasWork(entry))) return true;
  return confirm({
    question: t("replace.question"),
    detail: t(isNotKept.peek() ? "replace.lost" : "replace.detail"),
    action: t("replace.action"),
  });
}

async function putNew(contents: Contents, entry: Partial<Entry> = {}): Promise<void> {
  await put(contents, { title: titleOf(contents.games[0] ?? {}), ...entry });
  openError.value = undefined;
}

export async function openNew(record: GameRecord): Promise<boolean> {
  if (!(await mayReplace())) return false;
  await putNew({ games: [record] });
  return true;
}

export async function openSetUp(record: GameRecord): Promise<boolean> {
  const before = workspace.peek();
  if (!(await mayReplace({ besidesDraft: true }))) return false;
  await putNew({ games: [record] }, { isUnsaved: true });
  // Only now, so that a reload in between finds the stones in one place or the other.
  const stored = before && readEntry(before.origin.id);
  if (stored) writeEntry({ ...stored, draft: undefined }, stored.usedAt);
  return true;
}

/** Whether a file is too large, or is one large tree: RenLib, or SGF with a single game. */
async function isLarge(content: Blob): Promise<boolean> {
  if (content.size > MAX_FILE_BYTES) return true;
  if (content.size <= MAX_LIBRARY_BYTES) return false;
  const text = await content.text();
  return text.startsWith("RenLib", 1) || (/^\s*\(/.test(text) && text.split("SZ[", 3).length === 2);
}

export async function openFile(content: Blob, options: ReadOptions = {}, index = 0): Promise<boolean> {
  try {
    if (await isLarge(content)) throw new Failure("record_too_large");
    const { games } = await rest.readRecords(content, options);
    const file = { bytes: await content.arrayBuffer(), options };
    if (!(await mayReplace())) return false;
    const named = content instanceof File ? { title: content.name } : {};
    await putNew({ games, file }, { index: index < games.length ? index : 0, ...named });
    return true;
  } catch (error) {
    if (failedWith(error, "record_too_large")) largeFile.value = { content, options };
    else openError.value = error;
    return false;
  }
}

export async function openEarlier(entry: Entry): Promise<boolean> {
  if (entry.id === workspace.peek()?.origin.id) return true;
  if (!(await mayReplace())) return false;
  if (await bringBack(entry)) return true;
  openError.value = new Failure("not_found");
  return false;
}

/** Delete stored work. If it is on the board, the board goes back to the games as they were opened. */
export async function discard({ id }: Entry): Promise<void> {
  const shown = workspace.peek();
  if (shown?.origin.id === id)
    await put(shown.contents, { source: shown.origin.source, title: shown.origin.title });
  remove(id);
}

/** What identifies a link's game: `game=ID` or `imported=N`, whatever else it asks for, or else all of it. */
function sourceOf(query = ""): string {
  const asked = new URLSearchParams(query);
  const kind = ["game", "imported"].find((each) => asked.get(each));
  return kind ? `${kind}=${asked.get(kind)}` : query;
}

async function fetchLinked(source: string): Promise<Contents> {
  const query = new URLSearchParams(source);
  const [id, imported] = [query.get("game"), query.get("imported")];
  if (imported) return rest.importedGame(imported);
  if (!id) return { games: [recordFromLink(catalog(), query)] };
  const { games } = await rest.gameRecord(id);
  return { games, isLive: !games[0]?.reason };
}

/**
 * Show what the address asks for, with any work that was done on it before. With no query, that is the
 * board as it was left. Gives false if the user would rather keep what is on the board.
 */
export async function openLink(query: string): Promise<boolean> {
  await restored;
  if (!query) {
    const [latest] = entries();
    if (!workspace.peek() && !(latest && (await bringBack(latest)))) await putNew({ games: [{}] });
    return true;
  }
  const source = sourceOf(query);
  const isFromLink = (entry?: Entry) => sourceOf(entry?.source) === source;
  const isAbandoned = () => location.search.slice(1) !== query;
  let fetched: Contents | undefined;
  if (!isFromLink(workspace.peek()?.origin)) {
    const fromLink = entries().filter(isFromLink);
    const earlier = fromLink.find(hasWork) ?? fromLink[0];
    // Fetched before asking, so that a dead link replaces nothing.
    fetched = earlier ? undefined : await fetchLinked(source);
    if (isAbandoned()) return true;
    if (!(await mayReplace())) return isAbandoned();
    if (!(earlier && (await bringBack(earlier)))) {
      await putNew(fetched ?? (await fetchLinked(source)), { source });
      return true;
    }
  }
  const shown = workspace.peek();
  if (shown?.contents.isLive) {
    // The game may have gone on. The user's moves are played again on what it is now.
    const contents = await fetchLinked(source);
    const { entry } = shown;
    const place = shown.game.peek().isOnMainLine ? undefined : entry.place;
    const edits = { 0: editsBeside(contents.games[0] ?? {}, entry.edits?.[0] ?? []) };
    if (workspace.peek() === shown) await put(contents, { ...entry, edits, place });
  }
  return true;
}
