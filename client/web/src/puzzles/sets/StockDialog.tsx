import { useState } from "preact/hooks";
import type { Goal, Rule, Theme } from "../../protocol.generated";
import { catalog } from "../../state/catalog";
import { notify } from "../../state/notices";
import { useAttempt } from "../../ui/attempt";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { themeName } from "../words";
import { api, useLimits } from "./api";
import { GoalField, RuleField, SelectField } from "./fields";
import { t } from "./texts";

const HIGHEST_RATING = 10_000;

export function StockDialog({ id, onClose }: { id: string; onClose(): void }) {
  const [rule, setRule] = useState<Rule | null>(null);
  const [goal, setGoal] = useState<Goal | null>(null);
  const [theme, setTheme] = useState<Theme | null>(null);
  const [typed, setTyped] = useState({ min_rating: "", max_rating: "", count: "10" });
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
        onInput={(event) => setTyped({ ...typed, [name]: event.currentTarget.value })}
      />
    </label>
  );
  const any = t("add.any");
  const themes = (catalog().puzzles?.themes ?? []) as Theme[];
  return (
    <Dialog title={t("add.stock")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(add)}>
        <p class="detail">{t("add.stockMeans")}</p>
        <div class="set-pick">
          <RuleField none={any} value={rule} onChange={setRule} />
          <GoalField none={any} value={goal} onChange={setGoal} />
          {numberField("min_rating", 0, HIGHEST_RATING)}
          {numberField("max_rating", Number(typed.min_rating), HIGHEST_RATING)}
          <SelectField<Theme>
            label={t("add.theme")}
            values={themes}
            nameOf={themeName}
            none={any}
            value={theme}
            onChange={setTheme}
          />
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
