import { useRef, useState } from "preact/hooks";
import type { SetEntry } from "../../protocol.generated";
import { api } from "./api";
import { inOrder, moved } from "./order";

/** `loaded` in the order that the maker wants. A move shows at once, and is undone if it cannot be saved. */
export function useOrder(set: string, loaded: SetEntry[]) {
  const [wanted, setWanted] = useState<{ ids: number[]; savedAfter?: SetEntry[] }>();
  const latest = useRef({
    loaded,
    saving: Promise.resolve() as Promise<unknown>,
    ids: [] as number[],
  }).current;
  latest.loaded = loaded;
  // What is loaded after the last move was saved has that move in it, and maybe another tab's.
  const isAhead = wanted && (wanted.savedAfter ?? loaded) === loaded;
  const listed = inOrder(loaded, isAhead ? wanted.ids : []).filter(({ flaw }) => !flaw);

  async function move(entry: number, to: number): Promise<void> {
    const ids = moved(
      listed.map(({ id }) => id),
      entry,
      to,
    );
    const isLast = () => latest.ids === ids;
    latest.ids = ids;
    setWanted({ ids });
    // One request at a time, so that none overtakes another. Of the moves that wait, the last says it all.
    const save = () => isLast() && api.edit(set, { order: ids });
    latest.saving = latest.saving.then(save, save);
    try {
      await latest.saving;
      if (isLast()) setWanted({ ids, savedAfter: latest.loaded });
    } catch (error) {
      if (!isLast()) return;
      setWanted(undefined);
      throw error;
    }
  }

  return { listed, move };
}
