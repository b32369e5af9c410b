import type { Phrase, ListPreview as Preview } from "../../protocol.generated";
import { Scroller } from "../../ui/Scroller";
import type { ListOptions } from "../api";
import { hasText, t, wordFor } from "../texts";
import { gathered, type Problem } from "./problems";

const CHOICES = {
  columns: ["name", "name,real_name", "real_name,name", "real_name"],
  separator: ["comma", "semicolon", "tab"],
  encoding: ["utf-8", "gb18030", "big5hkscs", "cp1252", "cp1250", "cp1251", "cp932", "cp949"],
};

// The table below marks them all.
const ROWS_NAMED = 10;

interface OptionsProps {
  options: ListOptions;
  /** Pasted text has no encoding to choose. */
  isFile: boolean;
  onChange(options: ListOptions): void;
}

export function ReadingOptions({ options, isFile, onChange }: OptionsProps) {
  const shown = (["columns", "separator", "encoding"] as const).filter((one) => isFile || one !== "encoding");
  return (
    <div class="fields">
      {shown.map((option) => (
        <label key={option}>
          {t(`list.${option}`)}
          <select
            value={options[option] ?? ""}
            onChange={(event) => onChange({ ...options, [option]: event.currentTarget.value })}
          >
            <option value="">{t("list.automatic")}</option>
            {/* An encoding that the server proposed may be none of these. */}
            {[...new Set([...CHOICES[option], options[option] ?? ""])].filter(Boolean).map((value) => (
              <option key={value} value={value}>
                {wordFor(`list.${option}`, value)}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}

/** A problem in the user's language. One that this page does not know still names its row. */
function describeProblem({ key, values, rows }: Problem): string {
  const known = `problem.${key}`;
  const text = hasText(known) ? t(known, values) : t("error.bad_class_list");
  if (rows.length === 0) return text;
  const named = rows.slice(0, ROWS_NAMED).join(t("problem.comma")) + (rows.length > ROWS_NAMED ? "…" : "");
  return t(rows.length > 1 ? "problem.inRows" : "problem.inRow", { row: named, text });
}

export function Problems({ problems }: { problems: Phrase[] }) {
  if (problems.length === 0) return null;
  return (
    <div class="problems" role="alert">
      <p class="loss">{t("list.nothingMade")}</p>
      <Scroller label={t("list.problems")}>
        <ul>
          {gathered(problems)
            .map(describeProblem)
            .map((text) => (
              <li key={text}>{text}</li>
            ))}
        </ul>
      </Scroller>
    </div>
  );
}

export function ListPreview({ preview, problems }: { preview: Preview; problems: Phrase[] }) {
  const { items, header } = preview;
  const wrong = new Set(problems.map(({ values }) => values.row));
  if (items.length === 0) return null;
  return (
    <>
      <p class="detail" role="status">
        {t("list.count", { count: items.length })} {header !== null && t("list.header", { row: header })}
      </p>
      <Scroller label={t("list.read")}>
        <table class="preview">
          <thead>
            <tr>
              <th>{t("list.row")}</th>
              <th class="who">{t("list.name")}</th>
              <th class="who">{t("list.realName")}</th>
            </tr>
          </thead>
          <tbody>
            {items.map(({ row, name, real_name }) => (
              <tr key={row} class={wrong.has(row) ? "wrong" : undefined}>
                <td class="detail">
                  {wrong.has(row) && (
                    <b role="img" aria-label={t("list.problems")}>
                      !{" "}
                    </b>
                  )}
                  {row}
                </td>
                <td class="who">
                  {name ? (
                    <bdi class="name">{name}</bdi>
                  ) : (
                    !wrong.has(row) && <span class="detail">{t("list.madeUp")}</span>
                  )}
                </td>
                <td class="who">
                  <bdi>{real_name}</bdi>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </>
  );
}
