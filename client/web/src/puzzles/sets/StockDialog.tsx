import { signal } from "@preact/signals";
import type { Goal, Rule, Theme } from "../../protocol.generated";
import { catalog } from "../../state/catalog";
import { notify } from "../../state/notices";
import { useAttempt } from "../../ui/attempt";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { SelectField } from "../../ui/fields";
import { themeName } from "../words";
import { api, useLimits } from "./api";
import { GoalField, RuleField } from "./fields";
import { t } from "./texts";

const HIGHEST_RATING = 10_000;

const LEVELS = {
  beginner: { min_rating: "", max_rating: "999" },
  easy: { min_rating: "1000", max_rating: "1399" },
  medium: { min_rating: "1400", max_rating: "1899" },
  hard: { min_rating: "1900", max_rating: "" },
  any: { min_rating: "", max_rating: "" },
};
type Level = keyof typeof LEVELS;

/** A set is often drawn in several helpings, so the choices outlast the dialog. */
const choices = signal({
  rule: "freestyle" as Rule | null,
  goal: null as Goal | null,
  theme: null as Theme | null,
  ...LEVELS.beginner,
  count: "10",
});

export function StockDialog({ id, onClose }: { id: string; onClose(): void }) {
  const { rule, goal, theme, ...typed } = choices.value;
  function choose(changes: Partial<typeof choices.value>): void {
    choices.value = { ...choices.value, ...changes };
  }
  const { onSubmit, isBusy, error } = useAttempt();
  const limits = useLimits();

  async function add(): Promise<void> {
    const numbers = Object.entries(typed).flatMap(([name, text]) => (text ? [[name, Number(text)]] : []));
    const { entries } = await api.addFromStock(id, { rule, goal, theme, ...Object.fromEntries(numbers) });
    const count = entries.length;
    notify(t(count < Number(typed.count) ? "add.addedAll" : "add.added", { count }));
    onClose();
  }

  const numberField = (name: keyof typeof typed, min: number, max?: number) => (
    <label>
      {t(`add.${name}`)}
      <input
        type="number"
        required={name === "count"}
        min={min}
        max={max}
        value={typed[name]}
        onInput={(event) => choose({ [name]: event.currentTarget.value })}
      />
    </label>
  );
  const any = t("add.any");
  const levels = Object.keys(LEVELS) as Level[];
  const level = levels.find(
    (it) => LEVELS[it].min_rating === typed.min_rating && LEVELS[it].max_rating === typed.max_rating,
  );
  const themes = (catalog().puzzles?.themes ?? []) as Theme[];
  return (
    <Dialog title={t("add.stock")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(add)}>
        <p class="detail">{t("add.stockMeans")}</p>
        <div class="set-pick">
          <RuleField none={any} value={rule} onChange={(rule) => choose({ rule })} />
          <GoalField none={any} value={goal} onChange={(goal) => choose({ goal })} />
          <SelectField<Theme>
            label={t("add.theme")}
            values={themes}
            nameOf={themeName}
            none={any}
            value={theme}
            onChange={(theme) => choose({ theme })}
          />
          <SelectField
            label={t("add.level")}
            values={levels}
            nameOf={(it) => t(`add.level.${it}`)}
            none={level ? undefined : t("add.level.typed")}
            value={level ?? null}
            onChange={(it) => it && choose(LEVELS[it])}
          />
          {numberField("min_rating", 0, HIGHEST_RATING)}
          {numberField("max_rating", Number(typed.min_rating), HIGHEST_RATING)}
          {numberField("count", 1, limits?.entries.max)}
        </div>
        <ErrorMessage error={error} />
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t("add.add")}
        </button>
      </form>
    </Dialog>
  );
}
