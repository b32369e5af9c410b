import { language } from "../i18n";
import type { ChapterSummary, StudyMove, StudySummary } from "../protocol.generated";
import { t, wordFor } from "./texts";

export function formatBytes(bytes: number): string {
  const power = bytes >= 2 ** 30 ? 3 : bytes >= 2 ** 20 ? 2 : 1;
  const [unit, count] = [["KB", "MB", "GB"][power - 1], bytes / 1024 ** power];
  return `${count.toLocaleString(language.value, { maximumFractionDigits: 1 })} ${unit}`;
}

export const moveName = ({ color, point }: Pick<StudyMove, "color" | "point">) =>
  color ? (point ?? t("game.pass")) : "·";

/** Steps that are no move mean nothing to a reader. */
export const pathName = (path: string[]) =>
  path.filter((step) => !step.startsWith("#")).join(" ") || t("study.start");

export function sharingName({ sharing, club_name }: StudySummary): string {
  return sharing === "club" && club_name ? club_name : wordFor("sharing", sharing);
}

export function termsOf({ rule, size, opening }: ChapterSummary): string {
  const terms = [wordFor("rule", rule), `${size}×${size}`, opening !== "free" && wordFor("opening", opening)];
  return terms.filter(Boolean).join(" · ");
}

export const chapterName = ({ name }: { name: string }) => name || t("chapter.unnamed");
