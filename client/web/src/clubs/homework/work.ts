// What the table on the screen and the one that is downloaded both say of members' work.

import type { HomeworkRow, HomeworkWork } from "../../protocol.generated";
import { t } from "./texts";

export const MARKS = ["hinted", "revealed", "late"] as const;

export const solvedIn = ({ work }: HomeworkRow) =>
  work.filter((one): one is HomeworkWork => !!one?.solved_at);

export const marksOf = (work: HomeworkWork, due: number) =>
  MARKS.filter((mark) => (mark === "late" ? (work.solved_at ?? 0) > due : work[mark]));

export function inWords(work: HomeworkWork | null, due: number): string {
  if (!work) return t("results.idle");
  const { tries, solved_at } = work;
  const outcome = t(solved_at ? "results.solvedIn" : tries ? "results.notSolved" : "results.notTried", {
    tries,
  });
  return [outcome, ...marksOf(work, due).map((mark) => t(`results.${mark}`))].join(" · ");
}
