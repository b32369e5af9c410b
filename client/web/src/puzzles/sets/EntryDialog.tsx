import { useState } from "preact/hooks";
import type { SetEntry } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { TextField } from "../../ui/fields";
import { RadioGroup } from "../../ui/RadioGroup";
import { colorToMove } from "../words";
import { api, useLimits } from "./api";
import { GoalField, RuleField } from "./fields";
import { t } from "./texts";

interface Props {
  id: string;
  entry: SetEntry;
  /** From 0, or -1 for one that is not sound. */
  place: number;
  count: number;
  onMove(to: number): Promise<unknown>;
  onClose(): void;
}

export function EntryDialog({ id, entry, place, count, onMove, onClose }: Props) {
  const { position } = entry;
  const [was] = useState({
    name: entry.name,
    comment: entry.comment,
    goal: entry.goal,
    rule: position?.rule,
    to_move: position ? colorToMove(position.setup) : undefined,
  });
  const [form, setForm] = useState(was);
  const [number, setNumber] = useState(String(place + 1));
  const { onSubmit, isBusy, error } = useAttempt();
  const limits = useLimits();
  const change = (changes: Partial<typeof form>) => setForm({ ...form, ...changes });
  const isPosedAnew =
    !!entry.flaw || (["goal", "rule", "to_move"] as const).some((it) => form[it] !== was[it]);

  async function save(): Promise<void> {
    if (Number(number) !== place + 1) await onMove(Number(number) - 1);
    const changed = Object.entries(form).filter(([name, value]) => value !== was[name as keyof typeof was]);
    await api.editEntry(id, entry.id, {
      ...Object.fromEntries(changed),
      ...(isPosedAnew && { goal: form.goal }),
    });
    onClose();
  }

  const colors = (["black", "white"] as const).map((value) => ({ value, label: t(`color.${value}`) }));
  return (
    <Dialog title={t("item.editTitle")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(save)}>
        <TextField
          label={t("item.name")}
          value={form.name}
          longest={limits?.name_length.max}
          onChange={(name) => change({ name })}
        />
        <TextField
          label={t("item.comment")}
          rows={3}
          value={form.comment}
          longest={limits?.comment_length.max}
          onChange={(comment) => change({ comment })}
        />
        {place >= 0 && (
          <label>
            {t("item.place")}
            <input
              type="number"
              required
              min={1}
              max={count}
              value={number}
              onInput={(event) => setNumber(event.currentTarget.value)}
            />
          </label>
        )}
        {entry.drawn && (
          <>
            <div class="fields">
              <RuleField value={form.rule ?? null} onChange={(rule) => rule && change({ rule })} />
              <GoalField value={form.goal} onChange={(goal) => change({ goal })} />
            </div>
            <RadioGroup
              label={t("item.side")}
              options={colors}
              value={form.to_move}
              onChange={(to_move) => change({ to_move })}
            />
          </>
        )}
        {isPosedAnew && entry.puzzle && <p class="detail">{t("item.anewMeans")}</p>}
        <ErrorMessage error={error} />
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t(isPosedAnew ? "item.checkAgain" : "set.save")}
        </button>
      </form>
    </Dialog>
  );
}
