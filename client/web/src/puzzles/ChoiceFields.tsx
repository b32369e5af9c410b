import { useLocation } from "preact-iso/router";
import type { PuzzleCatalog } from "../protocol.generated";
import { type Choices, choices, choose, DIFFICULTIES, offered } from "./choices";
import { t, wordFor } from "./texts";
import { goalName, themeName, themeText } from "./words";

/** Arrow keys change a select at every press, so the new puzzle waits for the button. */
export function ChoiceFields({ catalog }: { catalog: PuzzleCatalog }) {
  const chosen = offered(choices.value, catalog);
  const { path } = useLocation();
  const field = (
    name: Exclude<keyof Choices, "difficulty">,
    values: string[],
    nameOf: (of: string) => string,
  ) => (
    <label>
      {t(`choose.${name}`)}
      <select value={chosen[name]} onChange={(event) => choose({ [name]: event.currentTarget.value })}>
        <option value="">{t("choose.any")}</option>
        {values.map((value) => (
          <option key={value} value={value}>
            {nameOf(value)}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="choices">
      {field("rule", catalog.rules, (rule) => wordFor("rule", rule))}
      {field("goal", catalog.goals, goalName)}
      {field("theme", catalog.themes, themeName)}
      <label>
        {t("choose.difficulty")}
        <select
          value={chosen.difficulty}
          onChange={(event) => choose({ difficulty: Number(event.currentTarget.value) })}
        >
          {Object.entries(DIFFICULTIES).map(([name, value]) => (
            <option key={name} value={value}>
              {wordFor("difficulty", name)}
            </option>
          ))}
        </select>
      </label>
      {chosen.theme && <p class="detail">{themeText(chosen.theme)}</p>}
      {path !== "/puzzles" && (
        <a class="button" href={`/puzzles?${new URLSearchParams(Object.entries(chosen))}`}>
          {t("choose.apply")}
        </a>
      )}
    </div>
  );
}
