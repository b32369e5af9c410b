import { signal } from "@preact/signals";
import { useCallback } from "preact/hooks";
import { failedWith } from "../../net/failure";
import { call, TWICE, withBody } from "../../net/rest";
import type {
  Goal,
  Position,
  Rule,
  SetAddition,
  SetCatalog,
  SetChanges,
  SetEntries,
  SetEntry,
  SetEntryChanges,
  SetList,
  SetView,
  StockPick,
} from "../../protocol.generated";
import { useFresh } from "../../ui/fresh";
import { useLoaded } from "../../ui/hooks";

export interface SetFile {
  body: Blob;
  rule: Rule;
  goal: Goal | null;
  skip: number;
}

const quote = encodeURIComponent;
const [post, patch] = [withBody("POST"), withBody("PATCH")];
const at = (id: string, part = "") => `/puzzle-sets/${quote(id)}${part && `/${part}`}`;

export const setPath = (id: string) => `/puzzles/sets/${quote(id)}`;
export const editorPath = (id: string) => `${setPath(id)}?show=edit`;

/** This grows whenever one of the user's sets may have changed. What shows a set loads again with it. */
export const setChanges = signal(0);
export const noteSetChange = () => void setChanges.value++;

// Another tab may have changed one.
addEventListener("focus", noteSetChange);

/** The set that was last open for editing. What the maker goes on to find or draw is most likely for it. */
export const lastEdited = signal<string | undefined>(undefined);

/** A request that got no answer may have made its change too. */
const change = <T>(request: Promise<T>) => request.finally(noteSetChange);

const removeEntry = (id: string, entry: number) => call(at(id, `entries/${entry}`), { method: "DELETE" });

export const api = {
  own: () => call<SetList>("/me/puzzle-sets"),
  view: (id: string) => call<SetView>(at(id)),
  entries: (id: string) => call<SetEntries>(at(id, "entries")),
  make: (title: string, description = "") => change(post<SetView>("/puzzle-sets", { title, description })),
  edit: (id: string, changes: SetChanges) => change(patch(at(id), changes, TWICE)),
  delete: (id: string, reason = "") =>
    change(call(`${at(id)}?${new URLSearchParams({ reason })}`, { method: "DELETE" })),
  editEntry: (id: string, entry: number, changes: SetEntryChanges) =>
    change(patch(at(id, `entries/${entry}`), changes)),
  removeEntry: (id: string, entry: number) => change(removeEntry(id, entry)),
  removeEntries(id: string, entries: SetEntry[]) {
    const removeEach = async () => {
      for (const entry of entries) await removeEntry(id, entry.id);
    };
    return change(removeEach());
  },
  addPuzzle: (id: string, puzzle: string) => change(post<SetAddition>(at(id, "puzzles"), { ids: [puzzle] })),
  addFromStock: (id: string, pick: StockPick) => change(post<SetAddition>(at(id, "stock"), pick)),
  addPosition: (id: string, position: Position, goal: Goal | null, name: string) =>
    change(post<SetAddition>(at(id, "positions"), { position, goal, name })),
  addFile(id: string, { body, rule, goal, skip }: SetFile) {
    const query = new URLSearchParams({ rule, skip: String(skip), ...(goal && { goal }) });
    // The server may read a large file for a long time before it says anything.
    return change(call<SetAddition>(at(id, `file?${query}`), { method: "POST", body, waits: [45_000] }));
  },
};

const loadLimits = () => call<SetCatalog>("/catalog/puzzle-sets");
export const useLimits = () => useLoaded(loadLimits).value;

export const useOwnSets = () => useFresh(api.own, setChanges.value);

/** A set as this user sees it. One that has been deleted meanwhile gives an error. */
export function useSet(id: string) {
  const { value, error } = useFresh(
    useCallback(() => api.view(id), [id]),
    setChanges.value,
  );
  return { set: failedWith(error, "set_not_found") ? undefined : value, error };
}

export const isWaiting = ({ puzzle, flaw }: SetEntry) => !puzzle && !flaw;
