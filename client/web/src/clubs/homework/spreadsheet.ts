// The leaders' table as CSV in the reader's language and time zone, neither of which the server knows.

import type { HomeworkRow } from "../../protocol.generated";
import { localTime } from "../../tournaments/plan/draft";
import { t } from "./texts";
import { inWords, marksOf, solvedIn } from "./work";

const COLUMNS = ["member", "realName", "solved", "unhelped", "late", "tries", "lastSolved"] as const;
const READ_AS_VALUE =
  /^(\P{L}|(true|false)$|((jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|.{1,2}月)[-. ]?\d[-.\d]*$)/iu;

/** Without an apostrophe, a spreadsheet runs =1+1, and reads 007 as 7 and Mar-1 as a date. */
const asText = (name: string) => (READ_AS_VALUE.test(name) ? `'${name}` : name);

const quoted = (cell: string | number) => `"${String(cell).replaceAll('"', '""')}"`;

function cellsOf(row: HomeworkRow, due: number) {
  const solved = solvedIn(row);
  const last = Math.max(0, ...solved.map(({ solved_at }) => solved_at ?? 0));
  return [
    asText(row.user.name),
    asText(row.real_name),
    solved.length,
    solved.filter(({ hinted, revealed }) => !hinted && !revealed).length,
    solved.filter((work) => marksOf(work, due).includes("late")).length,
    row.work.reduce((sum, work) => sum + (work?.tries ?? 0), 0),
    last ? localTime(last).replace("T", " ") : "",
    ...row.work.map((work) => inWords(work, due)),
  ];
}

/** `names` are the puzzles'. Without the byte order mark, Excel reads UTF-8 as the system's code page. */
export function spreadsheet(rows: HomeworkRow[], names: string[], due: number): string {
  const heads = [
    ...COLUMNS.map((column) => t(`results.${column}`)),
    ...names.map((name, index) => `${t("results.puzzle", { number: index + 1 })} ${name}`.trim()),
  ];
  const lines = [heads, ...rows.map((row) => cellsOf(row, due))];
  return `\ufeff${lines.map((cells) => `${cells.map(quoted).join(",")}\r\n`).join("")}`;
}
