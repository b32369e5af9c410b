import { describeSettings } from "../game/describe";
import { hasText, t } from "../i18n";
import type { TournamentSummary } from "../protocol.generated";
import { tournamentPath } from "./api";
import { ownTournaments } from "./own";
import { Progress } from "./Progress";

export function describeTournament({
  format,
  cycles,
  player_count: count,
  settings,
}: TournamentSummary): string {
  const key = `system.${cycles === 2 ? "double" : format}`;
  return [hasText(key) && t(key), describeSettings(settings), t("progress.players", { count })]
    .filter(Boolean)
    .join(" · ");
}

export function TournamentRows({ tournaments }: { tournaments: TournamentSummary[] }) {
  return (
    <ul class="rows link-rows">
      {tournaments.map((tournament) => {
        const own = ownTournaments.value.find((one) => one.tournament.id === tournament.id);
        const role = `role.${own?.directs ? "directs" : own?.status}`;
        return (
          <li key={tournament.id}>
            <div>
              <a class="name" href={tournamentPath(tournament.id)} dir="auto">
                {tournament.name}
              </a>
              <span>
                <Progress tournament={tournament} />
              </span>
              <span class="detail">{describeTournament(tournament)}</span>
            </div>
            {hasText(role) && <span class="badge">{t(role)}</span>}
          </li>
        );
      })}
    </ul>
  );
}
