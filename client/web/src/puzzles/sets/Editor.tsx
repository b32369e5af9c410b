import { useState } from "preact/hooks";
import type { SetView } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Placeholder } from "../../ui/loading";
import { api, isWaiting } from "./api";
import { EntryDialog } from "./EntryDialog";
import { EntryRow } from "./EntryRow";
import { FileDialog } from "./FileDialog";
import { StockDialog } from "./StockDialog";
import { t } from "./texts";
import { useEntries } from "./useEntries";

/** What a set's maker adds to it, and what came of checking that. */
export function Editor({ set: { id, title } }: { set: SetView }) {
  const { entries, error: notLoaded } = useEntries(id);
  const [dialog, setDialog] = useState<{ stock?: true; file?: File | null; entry?: number }>({});
  const { attempt, error } = useAttempt();
  if (!entries) return <Placeholder error={notLoaded} />;
  const close = () => setDialog({});
  const listed = entries.filter(({ flaw }) => !flaw);
  const unsound = entries.filter(({ flaw }) => flaw);
  const waiting = entries.filter(isWaiting).length;
  const edited = entries.find((entry) => entry.id === dialog.entry);
  const ids = listed.map((entry) => entry.id);

  function move(entry: number, to: number): Promise<unknown> {
    const others = ids.filter((other) => other !== entry);
    return api.edit(id, { order: [...others.slice(0, to), entry, ...others.slice(to)] });
  }

  async function remove(entry: number): Promise<void> {
    const question = { question: t("item.removeSure"), detail: t("item.removeMeans") };
    if (await confirm({ ...question, action: t("item.removeIt") })) await api.removeEntry(id, entry);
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

  const row = (entry: (typeof entries)[number], place?: number) => (
    <EntryRow
      key={entry.id}
      entry={entry}
      place={place}
      count={listed.length}
      onMove={(to) => attempt(() => move(entry.id, to))}
      onEdit={() => setDialog({ entry: entry.id })}
      onRemove={() => attempt(() => remove(entry.id))}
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
      <p role="status" class={waiting ? "waiting" : undefined}>
        {waiting
          ? t("item.checkingSome")
          : t("item.tally", { sound: listed.length, unsound: unsound.length })}
      </p>
      {waiting > 0 && (
        <label>
          {t("item.checked", { done: entries.length - waiting, count: entries.length })}
          <progress value={entries.length - waiting} max={entries.length} />
        </label>
      )}
      <ErrorMessage error={error ?? notLoaded} />
      <ol class="rows set-entries">{listed.map(row)}</ol>
      {unsound.length > 0 && (
        <>
          <div class="heading">
            <h2>{t("item.unsound")}</h2>
            <button type="button" onClick={() => attempt(clearUnsound)}>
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
