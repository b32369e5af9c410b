import type { Rule } from "../protocol.generated";
import { ruleIds } from "../state/catalog";
import { changeFilter, type Filter, filter, NO_FILTER, RATINGS } from "./filter";
import { t } from "./texts";

/** `rule` is that of the position. The summary says which games are counted, even when the form is closed. */
export function Filters({ rule }: { rule: Rule }) {
  const { value } = filter;
  const ruleName = (id: Filter["rule"]) => (id === "all" ? t("explorer.allRules") : t(`rule.${id || rule}`));
  const summary = [
    ruleName(value.rule),
    value.rating && t("explorer.atLeast", { rating: value.rating }),
    (value.since || value.until) && `${value.since}–${value.until}`,
    value.player,
    value.color && t(`explorer.as.${value.color}`),
  ];

  function select(key: keyof Filter, options: string[][], disabled = false) {
    return (
      <label>
        {t(`explorer.${key}`)}
        <select
          value={value[key]}
          disabled={disabled}
          onChange={({ currentTarget }) => changeFilter({ [key]: currentTarget.value })}
        >
          {options.map(([id, label]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </label>
    );
  }

  function input(key: keyof Filter, placeholder?: string) {
    return (
      <label>
        {t(`explorer.${key}`)}
        <input
          value={value[key]}
          placeholder={placeholder}
          maxLength={100}
          autocapitalize="off"
          autocomplete="off"
          onInput={({ currentTarget }) => changeFilter({ [key]: currentTarget.value })}
        />
      </label>
    );
  }

  return (
    <details>
      <summary>{t("explorer.filters", { summary: summary.filter(Boolean).join(" · ") })}</summary>
      <div class="explorer-form">
        {select("rule", [
          ["", t("explorer.boardRule")],
          ...[...ruleIds(), "all" as const].map((id) => [id, ruleName(id)]),
        ])}
        {select("rating", [
          ["", t("explorer.any")],
          ...RATINGS.map((rating) => [String(rating), t("explorer.atLeast", { rating })]),
        ])}
        {input("since", t("explorer.sinceExample"))}
        {input("until", t("explorer.untilExample"))}
        {input("player")}
        {select(
          "color",
          [
            ["", t("explorer.any")],
            ["black", t("color.black")],
            ["white", t("color.white")],
          ],
          !value.player.trim(),
        )}
        <button type="button" onClick={() => changeFilter(NO_FILTER)}>
          {t("explorer.clear")}
        </button>
      </div>
    </details>
  );
}
