import type { PuzzleView } from "../protocol.generated";
import { t, wordFor } from "./texts";
import { themeName, themeText } from "./words";

/** Every term that the goal and the verdicts use, for somebody new to the game. */
export function Terms({ puzzle: { goal, position } }: { puzzle: PuzzleView }) {
  const terms =
    goal === "fours" ? (["four", "fours"] as const) : (["four", "fours", "three", "threat"] as const);
  return (
    <details class="terms">
      <summary>{t("solve.terms")}</summary>
      <dl>
        {terms.flatMap((term) => [
          <dt key={term}>{t(`term.${term}`)}</dt>,
          <dd key={`${term}Text`}>{t(`termText.${term}`)}</dd>,
        ])}
        <dt>{t(`rule.${position.rule}`)}</dt>
        <dd>{wordFor("termText", position.rule)}</dd>
      </dl>
      <a href="/learn/shapes">{t("solve.lessons")}</a>
    </details>
  );
}

export const practicePath = (choice: { theme: string } | { goal: string }) =>
  `/puzzles?${new URLSearchParams(choice)}`;

export function Themes({ themes }: { themes: string[] }) {
  if (themes.length === 0) return null;
  return (
    <ul class="themes" aria-label={t("solve.themes")}>
      {themes.map((theme) => (
        <li key={theme}>
          <a href={practicePath({ theme })}>{themeName(theme)}</a>{" "}
          <span class="detail">{themeText(theme)}</span>
        </li>
      ))}
    </ul>
  );
}
