import { useCallback, useMemo } from "preact/hooks";
import { language } from "../../i18n";
import type { HomeworkRow, HomeworkTable, HomeworkView } from "../../protocol.generated";
import { download } from "../../ui/download";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { useFresh } from "../../ui/fresh";
import { Placeholder } from "../../ui/loading";
import { useLongList } from "../../ui/longList";
import { useQueryValue } from "../../ui/query";
import { Scroller } from "../../ui/Scroller";
import { RealNames, UserLink } from "../../ui/users";
import { useClubStamp } from "../useClub";
import { api, homeworkPath } from "./api";
import { spreadsheet } from "./spreadsheet";
import { t } from "./texts";
import { Legend, WorkCell } from "./WorkCell";
import { solvedIn } from "./work";
import "./results.css";

const ROWS_AT_ONCE = 100;
const ORDERS = ["name", "fewest", "most"] as const;

const solvedBy = (row: HomeworkRow) => solvedIn(row).length;

/** Who has solved what, in how many tries. */
export function ResultsTable({ homework }: { homework: HomeworkView }) {
  const { id } = homework;
  const { value: table, error } = useFresh(
    useCallback(() => api.table(id), [id]),
    useClubStamp(),
  );
  const realNames = useMemo(
    () => new Map(table?.items.map((row) => [row.user.name, row.real_name])),
    [table],
  );
  if (!table) return <Placeholder error={error} />;
  if (table.items.length === 0) return <p class="empty">{t("results.nobody")}</p>;
  return (
    <RealNames.Provider value={realNames}>
      <ErrorMessage error={error} />
      <Results homework={homework} table={table} />
    </RealNames.Provider>
  );
}

function Results({
  homework: { id, title, puzzles: named },
  table,
}: {
  homework: HomeworkView;
  table: HomeworkTable;
}) {
  const { items, puzzles, due } = table;
  const [order = "name", setOrder] = useQueryValue("order");
  const { compare } = new Intl.Collator(language.value, { numeric: true });
  const sign = order === "fewest" ? 1 : order === "most" ? -1 : 0;
  const sorted = [...items].sort(
    (a, b) =>
      sign * (solvedBy(a) - solvedBy(b)) || compare(a.real_name || a.user.name, b.real_name || b.user.name),
  );
  const { shown, finder, more } = useLongList(sorted, ({ user }) => [user.name], ROWS_AT_ONCE);
  const finished = items.filter((row) => solvedBy(row) === puzzles.length).length;
  const idle = items.filter(({ work }) => !work.some(Boolean)).length;
  const nameOf = (puzzle: string) => named.find((each) => each.puzzle.id === puzzle)?.name ?? "";
  const save = () =>
    download(`${title}.csv`, new Blob([spreadsheet(sorted, puzzles.map(nameOf), due)], { type: "text/csv" }));
  return (
    <>
      <p>
        {t("results.summary", {
          count: items.length,
          finished,
          begun: items.length - finished - idle,
          idle,
        })}
      </p>
      <div class="filters">
        <select
          aria-label={t("results.order")}
          value={order}
          onChange={(event) => setOrder(event.currentTarget.value)}
        >
          {ORDERS.map((value) => (
            <option key={value} value={value}>
              {t(`results.order.${value}`)}
            </option>
          ))}
        </select>
        {finder}
        <button type="button" onClick={save}>
          {t("results.csv")}
        </button>
      </div>
      <Legend />
      <Scroller label={t("homework.results")}>
        <table>
          <thead>
            <tr>
              <th scope="col">{t("results.member")}</th>
              <th scope="col">{t("results.solved")}</th>
              {puzzles.map((puzzle, index) => (
                <th key={puzzle} scope="col">
                  <a
                    href={`${homeworkPath(id)}/${puzzle}`}
                    title={nameOf(puzzle)}
                    aria-label={t("results.puzzle", { number: index + 1 })}
                  >
                    {index + 1}
                  </a>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={row.user.id}>
                <th scope="row">
                  <UserLink user={row.user} />
                </th>
                <td class="total">{`${solvedBy(row)}/${puzzles.length}`}</td>
                {puzzles.map((puzzle, index) => (
                  <WorkCell key={puzzle} work={row.work[index] ?? null} due={due} />
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">{t("results.solvedBy", { count: items.length })}</th>
              <td />
              {puzzles.map((puzzle, index) => (
                <td key={puzzle}>{items.filter(({ work }) => work[index]?.solved_at).length}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      </Scroller>
      {more}
    </>
  );
}
