import { language } from "../i18n";
import type { Color, PuzzleView, SetupOutput } from "../protocol.generated";
import type { Line } from "./lines";
import { hasText, t, wordFor } from "./texts";

export const opposite = (color: Color): Color => (color === "black" ? "white" : "black");

export const colorToMove = ({ first, moves }: SetupOutput): Color =>
  moves.length % 2 ? opposite(first) : first;

export const goalName = (goal: string) => wordFor("goal", goal);
export const themeName = (theme: string) => wordFor("theme", theme);

export function themeText(theme: string): string {
  const key = `themeText.${theme}`;
  return hasText(key) ? t(key) : "";
}

/** Such as "Black to win by fours". */
export function taskOf({ goal, position, source }: PuzzleView): string {
  // The first lessons come before the one that names a win by fours.
  const task = source === "lesson" && goal === "fours" ? "win" : goal;
  return t(`task.${task}`, { color: t(`color.${colorToMove(position.setup)}`) });
}

export interface Feedback {
  tone: "task" | "good" | "bad" | "solved" | "revealed";
  title?: string;
  text: string;
}

const joined = (sentences: unknown[]) => sentences.filter(Boolean).join(language.value === "en" ? " " : "");

/** What to tell the solver about the line as it stands. `prompt` stands in for the goal's explanation. */
export function feedbackOn(puzzle: PuzzleView, line: Line, prompt?: string): Feedback {
  const { moves, wrong, hint, end, foul } = line;
  const opponent = t(`color.${opposite(colorToMove(puzzle.position.setup))}`);
  const isDefense = puzzle.goal === "defend";
  const last = moves.at(-1) ?? "";
  if (end === "solved") {
    const text = t(isDefense ? "solve.defended" : "solve.won", { point: last });
    return { tone: "solved", title: t("solve.solved"), text };
  }
  const noBlock = foul && t("solve.forcedFoul", { point: foul });
  if (end) {
    const text = noBlock ? `${moves.join(" ")} · ${noBlock}` : moves.join(" ");
    return { tone: "revealed", title: t("solve.revealed"), text };
  }
  if (wrong) {
    const { point, fault, refutation } = wrong;
    const key = `fault.${fault}`;
    const sentences = [
      hasText(key) && t(key, { opponent }),
      refutation && t("solve.refutation", { opponent, point: refutation }),
    ];
    return {
      tone: "bad",
      title: t("solve.wrong", { point }),
      text: joined(sentences),
    };
  }
  if (hint) return { tone: "task", title: t("solve.hint"), text: t("solve.hintIs", { point: hint }) };
  if (moves.length === 0) return { tone: "task", text: prompt ?? t(`goalText.${puzzle.goal}`, { opponent }) };
  return {
    tone: "good",
    title: t(isDefense ? "solve.notYet" : "solve.good", { point: moves.at(-2) ?? "" }),
    text: noBlock
      ? joined([noBlock, t("solve.elsewhere", { point: last })])
      : t(isDefense ? "solve.stillDefend" : "solve.reply", { opponent, point: last }),
  };
}
