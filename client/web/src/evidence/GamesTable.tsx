import { formatDate } from "../i18n";
import type { EvidenceReport, MeasuredGame } from "../protocol.generated";
import { Scroller } from "../ui/Scroller";
import { nameOf } from "../ui/users";
import { figure, MEASURES } from "./figures";
import { t } from "./texts";

export function GamesTable({ report, userId }: { report: EvidenceReport; userId: number }) {
  const missing = t(report.status === "working" ? "evidence.notYet" : "evidence.failed");
  return (
    <div class="card">
      <h2>{t("evidence.games")}</h2>
      <Scroller label={t("evidence.games")}>
        <table>
          <thead>
            <tr>
              <th scope="col" class="who">
                {t("evidence.game")}
              </th>
              {MEASURES.map((measure) => (
                <th key={measure} scope="col">
                  {t(`evidence.${measure}.short`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {report.games.map((measured) => (
              <Row key={measured.game.id} measured={measured} userId={userId} missing={missing} />
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="detail">{t("evidence.gamesExplained")}</p>
    </div>
  );
}

function Row({ measured, userId, missing }: { measured: MeasuredGame; userId: number; missing: string }) {
  const { game, readings } = measured;
  const seat = game.players.findIndex((player) => player.id === userId);
  const [name, date] = [nameOf(game.players[1 - seat]), formatDate(game.started_at)];
  const winner = game.result?.winner ?? null;
  const outcome = winner === null ? "drawn" : winner === seat ? "won" : "lost";
  return (
    <tr>
      <td class="who">
        <a href={`/analysis?game=${game.id}&review`} aria-label={t("evidence.review", { name, date })}>
          <bdi>{name}</bdi>
        </a>
        <span class="note">{`${t(`evidence.${outcome}`)} · ${date}`}</span>
      </td>
      {readings ? (
        MEASURES.map((measure) => (
          <td key={measure}>
            {figure(measure, readings[measure]?.value ?? null)}
            <span class="note">({readings[measure]?.moves})</span>
          </td>
        ))
      ) : (
        <td colSpan={MEASURES.length} class="detail">
          {missing}
        </td>
      )}
    </tr>
  );
}
