import { formatDate } from "../../i18n";
import type { HomeworkWork } from "../../protocol.generated";
import { t } from "./texts";
import { inWords, MARKS, marksOf } from "./work";

/** One member and one puzzle: a sign with the number of tries, and the same in words. */
export function WorkCell({ work, due }: { work: HomeworkWork | null; due: number }) {
  if (!work) {
    return (
      <td class="idle">
        <span class="unseen">{t("results.idle")}</span>
      </td>
    );
  }
  const { tries, solved_at } = work;
  const marks = marksOf(work, due);
  const words = inWords(work, due);
  const tone = !solved_at ? "failed" : work.hinted || work.revealed ? "helped" : "solved";
  return (
    <td
      class={tone}
      onPointerEnter={({ currentTarget: cell }) => {
        // Formatting thousands of dates in advance would be slow.
        cell.title = solved_at ? `${words} · ${formatDate(solved_at, true)}` : words;
      }}
    >
      <span aria-hidden="true">
        {solved_at ? "✓" : "✗"}
        {tries || ""}
        {marks.length > 0 && <small>{marks.map((mark) => t(`results.${mark}.mark`)).join("")}</small>}
      </span>
      <span class="unseen">{words}</span>
    </td>
  );
}

export function Legend() {
  const signs = [
    ["solved", "✓2", t("results.legend.solved")],
    ["failed", "✗3", t("results.legend.failed")],
    ["idle", "", t("results.idle")],
    ...MARKS.map((mark) => [
      mark === "late" ? "solved" : "helped",
      t(`results.${mark}.mark`),
      t(`results.${mark}`),
    ]),
  ];
  return (
    <ul class="legend detail" aria-hidden="true">
      {signs.map(([tone, sign, means]) => (
        <li key={means}>
          <span class={tone}>{sign}</span> {means}
        </li>
      ))}
    </ul>
  );
}
