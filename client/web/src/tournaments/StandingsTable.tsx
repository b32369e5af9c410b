import type { TournamentStanding, TournamentView } from "../protocol.generated";
import { me } from "../state/session";
import { UserLink } from "../ui/users";
import { t, wordFor } from "./texts";
import "../ui/tables.css";

export function Entrant({ row }: { row: TournamentStanding }) {
  return (
    <>
      <UserLink user={row} />
      {row.status !== "active" && <span class="detail"> {wordFor("tournament.status", row.status)}</span>}
    </>
  );
}

export function TiebreakHeads({ names }: { names: string[] }) {
  return names.map((name) => (
    <th key={name} scope="col">
      <abbr title={wordFor("tiebreak", name)}>{wordFor("tiebreakShort", name)}</abbr>
    </th>
  ));
}

/** Before the first round it is the entry list, with ratings. */
export function StandingsTable({ view, rows }: { view: TournamentView; rows: TournamentStanding[] }) {
  const hasStarted = view.round > 0;
  // A string, so that a row which has not changed gets the same properties and is not drawn again.
  const tiebreaks = view.tiebreaks.join(" ");
  return (
    <table class="standings">
      <thead>
        <tr>
          <th scope="col">{t(hasStarted ? "tournament.rank" : "tournament.seed")}</th>
          <th scope="col" class="who">
            {t("tournament.player")}
          </th>
          <th scope="col">{t(hasStarted ? "tournament.score" : "leaderboard.rating")}</th>
          {hasStarted && <TiebreakHeads names={view.tiebreaks} />}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Row key={row.id} row={row} hasStarted={hasStarted} tiebreaks={tiebreaks} />
        ))}
      </tbody>
    </table>
  );
}

function Row({
  row,
  hasStarted,
  tiebreaks,
}: {
  row: TournamentStanding;
  hasStarted: boolean;
  tiebreaks: string;
}) {
  return (
    <tr class={row.id === me.value?.id ? "mine" : undefined}>
      <td>{hasStarted ? row.rank : row.seed}</td>
      <td class="who">
        <Entrant row={row} />
      </td>
      <td class={hasStarted ? "score" : undefined}>{hasStarted ? row.score : (row.rating ?? "–")}</td>
      {hasStarted &&
        tiebreaks !== "" &&
        tiebreaks.split(" ").map((name) => (
          <td key={name} class="tiebreak">
            {row.tiebreaks[name]}
          </td>
        ))}
    </tr>
  );
}
