import { useState } from "preact/hooks";
import { asPupil } from "../../clubs/own";
import type { Goal, Position } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { Dialog, showDialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { SelectField, TextField } from "../../ui/fields";
import { goalName } from "../words";
import { api, editorPath, isWaiting, lastEdited, useLimits, useOwnSets } from "./api";
import { GoalField } from "./fields";
import { t } from "./texts";
import { useEntries } from "./useEntries";
import { flawOf } from "./words";

/** A puzzle's id, or a position to be checked. */
export type Addable = { puzzle: string } | { position: Position };

interface Added {
  set: string;
  /** There is none if the set had the puzzle already. */
  entry?: number;
}

export const showAddDialog = (what: Addable) =>
  showDialog((close) => <AddDialog what={what} onClose={close} />);

function AddDialog({ what, onClose }: { what: Addable; onClose(): void }) {
  const [added, setAdded] = useState<Added>();
  return (
    <Dialog title={t("analysis.addToSet")} onClose={onClose}>
      {!added && <AddForm what={what} onAdded={setAdded} />}
      <div role="status">{added && <Outcome {...added} />}</div>
      {added && (
        <div class="buttons">
          <a class="button" href={editorPath(added.set)} onClick={() => setTimeout(onClose)}>
            {t("add.open")}
          </a>
          <button type="button" class="primary" ref={focus} onClick={() => onClose()}>
            {t("add.done")}
          </button>
        </div>
      )}
    </Dialog>
  );
}

/** The button that had the focus has gone. */
const focus = (button: HTMLElement | null) => button?.focus();

function AddForm({ what, onAdded }: { what: Addable; onAdded(added: Added): void }) {
  const { value: own, error: notLoaded } = useOwnSets();
  const [picked, setPicked] = useState<string | null>();
  const [title, setTitle] = useState("");
  const [name, setName] = useState("");
  const [goal, setGoal] = useState<Goal | null>(null);
  const { onSubmit, isBusy, error } = useAttempt();
  const limits = useLimits();
  if (!own)
    return notLoaded ? <ErrorMessage error={notLoaded} /> : <p class="empty loading">{t("app.loading")}</p>;
  if (own.items.length === 0 && asPupil.value?.chat === false) return <p>{t("set.chatOff")}</p>;
  const titles = new Map(own.items.map(({ id, title }) => [id, title]));
  const roomy = own.items.filter(({ count }) => count < (limits?.entries.max ?? Infinity));
  const likely = roomy.find(({ id }) => id === lastEdited.value) ?? roomy[0];
  const chosen = picked === undefined ? (likely?.id ?? null) : picked;

  async function add(): Promise<void> {
    const set = chosen ?? (await api.make(title)).id;
    // Trying again must not make a second set.
    setPicked(set);
    const { entries } = await ("puzzle" in what
      ? api.addPuzzle(set, what.puzzle)
      : api.addPosition(set, what.position, goal, name));
    onAdded({ set, entry: entries[0] });
  }

  return (
    <form class="stack" onSubmit={onSubmit(add)}>
      {titles.size > 0 && (
        <SelectField
          label={t("set.set")}
          values={[...titles.keys()]}
          nameOf={(id) => titles.get(id) ?? ""}
          none={t("set.new")}
          value={chosen}
          onChange={setPicked}
        />
      )}
      {!chosen && (
        <TextField
          label={t("add.title")}
          required
          value={title}
          longest={limits?.title_length.max}
          onChange={setTitle}
        />
      )}
      {"position" in what && (
        <>
          <GoalField value={goal} onChange={setGoal} />
          <TextField
            label={t("item.name")}
            value={name}
            longest={limits?.name_length.max}
            onChange={setName}
          />
        </>
      )}
      <ErrorMessage error={error} />
      <button type="submit" class="primary" aria-disabled={isBusy}>
        {t("add.add")}
      </button>
    </form>
  );
}

function Outcome({ set, entry: id }: Added) {
  const { entries, error } = useEntries(set);
  const entry = entries?.find((each) => each.id === id);
  if (!id) return <p>{t("flaw.duplicate")}</p>;
  if (error) return <ErrorMessage error={error} />;
  if (!entry || isWaiting(entry)) return <p class="waiting">{t("item.checking")}</p>;
  if (!entry.flaw) return <p>{t("add.sound", { goal: goalName(entry.goal ?? "") })}</p>;
  return (
    <>
      <p class="loss">{flawOf(entry)}</p>
      <p class="detail">{t("add.kept")}</p>
    </>
  );
}
