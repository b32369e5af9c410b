import { useCallback } from "preact/hooks";
import type { CrosstableCell, CrosstableRow, TournamentView } from "../../protocol.generated";
import { me } from "../../state/session";
import { useFreshPages } from "../../ui/fresh";
import { ListEnd } from "../../ui/loading";
import { Scroller } from "../../ui/Scroller";
import { nameOf } from "../../ui/users";
import { api } from "../api";
import { Entrant } from "../StandingsTable";
import { t } from "../texts";
import { formatPoints } from "../words";
import { useStamp } from "./stamp";
import "./crosstable.css";

/** A Swiss has a column for each round, and a round robin one for each opponent. */
export function Crosstable({ view }: { view: TournamentView }) {
  const { id } = view;
  const pages = useFreshPages(
    useCallback((cursor: string) => api.crosstable(id, cursor), [id]),
    useStamp(view),
  );
  const rows = pages.items ?? [];
  const isGrid = view.format === "round_robin";
  // Rows are numbered as they were loaded. Opponents further down are numbered by the live standings.
  const opponents = new Map(
    [view.standings, rows].flatMap((all) =>
      all.map(({ id, name }, index) => [id, { name, line: index + 1 }] as const),
    ),
  );
  const columns = isGrid ? rows : (rows[0]?.cells ?? []);

  function result(cell: CrosstableCell, round: number) {
    const opponent = opponents.get(cell.opponent ?? 0);
    const level = cell.computer_level;
    const name = level ? t("computer.name", { level }) : opponent ? nameOf(opponent) : t("tournament.bye");
    const against = level ? t("tournament.computerShort") : (opponent?.line ?? t("tournament.byeShort"));
    return (
      <a
        key={round}
        href={cell.game ? `/game/${cell.game}` : undefined}
        title={`${t("tournament.roundNumber", { round })}: ${name}`}
        data-score={cell.score}
      >
        <b>
          {cell.score === null
            ? "…"
            : cell.outcome === "forfeit"
              ? cell.score
                ? "+"
                : "−"
              : formatPoints(cell.score)}
        </b>
        {(!isGrid || !opponent) && (
          <small>
            {" "}
            {opponent && (cell.seat ? "○" : "●")}
            {against}
          </small>
        )}
      </a>
    );
  }

  const resultsAgainst = ({ cells }: CrosstableRow, isWanted: (cell: CrosstableCell) => boolean) =>
    cells.map((cell, index) => cell && isWanted(cell) && result(cell, index + 1));
  const isAlone = (cell: CrosstableCell) => !opponents.has(cell.opponent ?? 0);
  const hasByes = isGrid && rows.some(({ cells }) => cells.some((cell) => cell && isAlone(cell)));
  return (
    <>
      {rows.length > 0 && (
        <Scroller label={t("tournament.part.crosstable")}>
          <table class="crosstable">
            <thead>
              <tr>
                <th scope="col">{t("tournament.seed")}</th>
                <th scope="col" class="who">
                  {t("tournament.player")}
                </th>
                <th scope="col">{t("tournament.score")}</th>
                {columns
                  .map((_, index) => index + 1)
                  .map((round) => (
                    <th key={round} scope="col">
                      {isGrid ? round : t("tournament.roundShort", { round })}
                    </th>
                  ))}
                {hasByes && <th scope="col">{t("tournament.bye")}</th>}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, index) => (
                <tr key={row.id} class={row.id === me.value?.id ? "mine" : undefined}>
                  <td>{index + 1}</td>
                  <td class="who">
                    <Entrant row={row} />
                  </td>
                  <td class="score">{row.score}</td>
                  {isGrid
                    ? rows.map((other) => (
                        <td key={other.id} class={other === row ? "self" : undefined}>
                          {resultsAgainst(row, (cell) => cell.opponent === other.id)}
                        </td>
                      ))
                    : [...row.cells.entries()].map(([round, cell]) => (
                        <td key={round}>{cell && result(cell, round + 1)}</td>
                      ))}
                  {hasByes && <td>{resultsAgainst(row, isAlone)}</td>}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
      <ListEnd pages={pages} empty={t("tournament.nobodyYet")} />
      <p class="detail">
        {t(isGrid ? "tournament.gridMeans" : "tournament.crosstableMeans")} {t("tournament.signsMean")}
      </p>
    </>
  );
}
