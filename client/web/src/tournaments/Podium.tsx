import type { TournamentView } from "../protocol.generated";
import { UserLink } from "../ui/users";
import { t } from "./texts";
import "./podium.css";

const NAMES_ON_A_STEP = 4;

/** The first three ranks. Players who share a rank share its step, and nobody gets one without a point. */
export function Podium({ view }: { view: TournamentView }) {
  return (
    <ol class="podium" aria-label={t("tournament.podium")}>
      {[1, 2, 3].map((rank) => {
        const rows = view.standings.filter((row) => row.rank === rank && row.score > 0);
        return (
          rows[0] && (
            <li key={rank} data-rank={rank}>
              {rows.slice(0, NAMES_ON_A_STEP).map((row) => (
                <UserLink key={row.id} user={row} />
              ))}
              {rows.length > NAMES_ON_A_STEP && (
                <span>{t("tournament.andMore", { count: rows.length - NAMES_ON_A_STEP })}</span>
              )}
              <span class="step">
                <b>{rank}</b>
                {t("tournament.scoreOf", { score: rows[0].score })}
              </span>
            </li>
          )
        );
      })}
    </ol>
  );
}
