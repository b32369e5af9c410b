import type { TournamentView } from "../../protocol.generated";
import { useLongList } from "../../ui/longList";
import { Scroller } from "../../ui/Scroller";
import { nameOf } from "../../ui/users";
import { StandingsTable } from "../StandingsTable";
import { t, wordFor } from "../texts";

export function Standings({ view }: { view: TournamentView }) {
  const { shown, finder, more } = useLongList(view.standings, ({ name }) => [name]);
  return (
    <>
      {finder}
      {view.standings.length === 0 ? (
        <p class="empty">{t("tournament.nobodyYet")}</p>
      ) : (
        <Scroller label={t("tournament.part.standings")}>
          <StandingsTable view={view} rows={shown} />
        </Scroller>
      )}
      {more}
      {view.invited.length > 0 && (
        <p class="detail">
          {t("tournament.invited", {
            names: view.invited.map((name) => nameOf({ name })).join(t("tournament.comma")),
          })}
        </p>
      )}
      <div class="detail legend">
        <p>{t(view.tiebreaks.length ? "tournament.howRanked" : "tournament.noTiebreaks")}</p>
        <ol>
          {view.tiebreaks.map((name) => (
            <li key={name}>
              <b>{wordFor("tiebreakShort", name)}</b> {wordFor("tiebreakHint", name)}
            </li>
          ))}
        </ol>
        <p>{t(view.format === "swiss" ? "tournament.unplayed.swiss" : "tournament.unplayed.round_robin")}</p>
      </div>
    </>
  );
}
