import { useEffect, useRef, useState } from "preact/hooks";
import type { SetEntry, SetView } from "../../protocol.generated";
import { showError } from "../../state/notices";
import { confirm } from "../../ui/confirm";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Placeholder } from "../../ui/loading";
import { api, isWaiting, lastEdited } from "./api";
import { EntryDialog } from "./EntryDialog";
import { EntryRow } from "./EntryRow";
import { FileDialog } from "./FileDialog";
import { StockDialog } from "./StockDialog";
import { t } from "./texts";
import { useEntries } from "./useEntries";
import { useOrder } from "./useOrder";
import { entryName } from "./words";

const NONE: SetEntry[] = [];

/** What a set's maker adds to it, and what came of checking that. */
export function Editor({ set: { id, title } }: { set: SetView }) {
  const { entries, error: notLoaded } = useEntries(id);
  const [dialog, setDialog] = useState<{ stock?: true; file?: File | null; entry?: number }>({});
  const { listed, move } = useOrder(id, entries ?? NONE);
  const unsoundHeading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    lastEdited.value = id;
  }, [id]);
  if (!entries) return <Placeholder error={notLoaded} />;
  const close = () => setDialog({});
  const unsound = entries.filter(({ flaw }) => flaw);
  const waiting = entries.filter(isWaiting).length;
  const edited = entries.find((entry) => entry.id === dialog.entry);
  const ids = listed.map((entry) => entry.id);

  async function remove(entry: SetEntry, place?: number): Promise<void> {
    const question = {
      question: t("item.removeSure", { name: entryName(entry, place) }),
      detail: entry.puzzle ? t("item.removeMeans") : undefined,
    };
    if (await confirm({ ...question, action: t("item.removeIt") })) await api.removeEntry(id, entry.id);
  }

  async function clearUnsound(): Promise<void> {
    const question = t("item.clearSure", { count: unsound.length });
    if (!(await confirm({ question, action: t("item.clear") }))) return;
    await api.removeEntries(id, unsound);
  }

  function onDrop(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    // Anywhere else, a dropped file opens on the analysis board.
    event.preventDefault();
    event.stopPropagation();
    setDialog({ file });
  }

  // A row may be far from the top of the page, so what fails there is told in a notice.
  const row = (entry: SetEntry, place?: number) => (
    <EntryRow
      key={entry.id}
      set={id}
      entry={entry}
      place={place}
      count={listed.length}
      onMove={(to) => move(entry.id, to).catch(showError)}
      onEdit={() => setDialog({ entry: entry.id })}
      onRemove={() => remove(entry, place).catch(showError)}
    />
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a button does the same
    <div class="stack" onDrop={onDrop}>
      <div class="buttons">
        <button type="button" onClick={() => setDialog({ stock: true })}>
          {t("add.stock")}
        </button>
        <button type="button" onClick={() => setDialog({ file: null })}>
          {t("add.file")}
        </button>
        <a class="button" href="/analysis">
          {t("add.board")}
        </a>
      </div>
      <p class="detail">{t("add.how")}</p>
      <div class="heading">
        <p role="status" class={waiting ? "waiting" : undefined}>
          {waiting
            ? t("item.checkingSome")
            : t("item.tally", { sound: listed.length, unsound: unsound.length })}
        </p>
        {unsound.length > 0 && listed.length > 0 && (
          <button type="button" class="plain link" onClick={() => unsoundHeading.current?.focus()}>
            {t("item.seeUnsound")}
          </button>
        )}
      </div>
      {waiting > 0 && (
        <label>
          {t("item.unchecked", { count: waiting })}
          <progress value={entries.length - waiting} max={entries.length} />
        </label>
      )}
      <ErrorMessage error={notLoaded} />
      <ol class="rows set-entries">{listed.map(row)}</ol>
      {unsound.length > 0 && (
        <>
          <div class="heading">
            <h2 ref={unsoundHeading} tabIndex={-1}>
              {t("item.unsound")}
            </h2>
            <button type="button" onClick={() => clearUnsound().catch(showError)}>
              {t("item.clear")}
            </button>
          </div>
          <p class="detail">{t("item.unsoundMeans")}</p>
          <ul class="rows set-entries">{unsound.map((entry) => row(entry))}</ul>
        </>
      )}
      {dialog.stock && <StockDialog id={id} onClose={close} />}
      {dialog.file !== undefined && (
        <FileDialog key={dialog.file?.name} id={id} title={title} dropped={dialog.file} onClose={close} />
      )}
      {edited && (
        <EntryDialog
          id={id}
          entry={edited}
          place={ids.indexOf(edited.id)}
          count={ids.length}
          onMove={(to) => move(edited.id, to)}
          onClose={close}
        />
      )}
    </div>
  );
}
