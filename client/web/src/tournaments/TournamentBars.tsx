import { useLocation } from "preact-iso/router";
import { Attention } from "../app/Attention";
import { t } from "../i18n";
import type { OwnTournament } from "../protocol.generated";
import { showError } from "../state/notices";
import { tournamentPath } from "./api";
import { useIsWithin } from "./hooks";
import { join, ownTournaments, withdraw } from "./own";
import { Progress } from "./Progress";
import { isSlow } from "./slow";
import "./calls.css";

const SHOWN_BEFORE = 5 * 60_000;
const LAST_CALL = 10_000;

/** On every screen: the countdown to a player's next round, and the way back after a missed game. */
export function TournamentBars() {
  return ownTournaments.value.map((own) => <TournamentBar key={own.tournament.id} own={own} />);
}

function TournamentBar({ own: { tournament, status } }: { own: OwnTournament }) {
  const { id, name } = tournament;
  const at = status === "active" && !isSlow(tournament) ? tournament.next_round_at : null;
  const [isSoon, isImminent] = [useIsWithin(at, SHOWN_BEFORE), useIsWithin(at, LAST_CALL)];
  const { path } = useLocation();
  const href = tournamentPath(id);
  const isPaused = status === "paused";
  if (!isSoon && !isPaused) return null;
  return (
    <>
      <Attention key={isImminent} />
      {/* The tournament's own page says all this itself. */}
      {(!path.startsWith(href) || path === `${href}/edit`) && (
        <section class="bar tournament-bar" aria-label={name}>
          <a class="name" href={href} dir="auto">
            {name}
          </a>
          {isPaused ? (
            <>
              <span role="alert">{t("call.missed")}</span>
              <span class="with-button">
                <button type="button" class="primary" onClick={() => join(id).catch(showError)}>
                  {t("call.back")}
                </button>
                <button type="button" onClick={() => withdraw(tournament).catch(showError)}>
                  {t("call.withdraw")}
                </button>
              </span>
            </>
          ) : (
            <>
              <strong>
                <Progress tournament={tournament} />
              </strong>
              <span class="unseen" role="alert">
                {t("call.soon")}
              </span>
            </>
          )}
        </section>
      )}
    </>
  );
}
