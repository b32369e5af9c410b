import { Diagram } from "../board/Drawing";
import { stonesOf } from "../board/stones";
import { describeGame } from "../game/describe";
import { isAborted } from "../game/Status";
import { formatDate, language } from "../i18n";
import type { Conduct, GameSummary, ReportView } from "../protocol.generated";
import { StoneIcon } from "../ui/StoneIcon";
import { isComputer, nameOf } from "../ui/users";
import { AccountStatus, EvidenceLink } from "./AccountStatus";
import { ActButton } from "./ActDialog";
import { actsFor, mayRemoveLine } from "./acts";
import { ConductLink, Entries, PlaceLink } from "./Entries";
import { conductPath } from "./state";
import { t, wordFor } from "./texts";

const EARLIER_SHOWN = 3;

/** A report in its context. On the accused's own page, `isBrief` leaves out what that page says already. */
export function ReportCard({ report, isBrief }: { report: ReportView; isBrief?: boolean }) {
  const { kind, name, accused, place, game, outcome } = report;
  const acts = actsFor(report).filter((act) => !(isBrief && outcome && act === "ban"));
  return (
    <section class="card report" aria-labelledby={`report-${report.id}`}>
      <div class="heading">
        <h2 id={`report-${report.id}`}>
          <span class="badge">{wordFor("queue.kind", kind)}</span>
          {name && <ConductLink id={accused?.user.id ?? null} name={name} />}
        </h2>
        <span class="detail">
          {place && (
            <>
              <PlaceLink place={place} />
              {" · "}
            </>
          )}
          {formatDate(report.created_at, true)}
        </span>
      </div>
      <div class="sides">
        <div class="stack">
          {report.lines.length > 0 && <Lines report={report} />}
          {mayRemoveLine(report) && (
            <div class="acts">
              <ActButton act={{ act: "remove_line", report: report.id }} user={accused?.user} />
            </div>
          )}
          {kind === "line" && !report.line_in_chat && <p class="detail">{t("queue.lineGone")}</p>}
          {game && <Game game={game} offersEvidence={kind === "game"} />}
          <Complaints report={report} />
        </div>
        {accused && !isBrief && <Accused conduct={accused} report={report} />}
      </div>
      {outcome && <Entries entries={[outcome]} conduct={accused} />}
      <div class="acts">
        {acts.map((act) => (
          <ActButton
            key={act}
            act={{
              act,
              report: outcome ? undefined : report.id,
              game: act === "void" ? game?.id : undefined,
            }}
            user={accused?.user}
          />
        ))}
      </div>
    </section>
  );
}

function Lines({ report }: { report: ReportView }) {
  return (
    <ol class="transcript">
      {report.lines.map(({ id, name, text, at }) => (
        <li key={id} class={id === report.line ? "reported" : undefined}>
          <span class="detail">
            {new Date(at).toLocaleTimeString(language.value, { timeStyle: "short" })}
          </span>
          <p>
            {id === report.line && <span class="unseen">{t("queue.reportedLine")}</span>}
            <bdi class="name">{name}</bdi> <bdi>{text}</bdi>
          </p>
        </li>
      ))}
    </ol>
  );
}

function describeResult({ result, players, voided }: GameSummary): string {
  if (!result) return t("queue.running");
  const winner = result.winner === null ? undefined : players[result.winner];
  const outcome = winner
    ? t("result.wins", { name: nameOf(winner) })
    : t(isAborted(result) ? "result.void" : "result.draw");
  return [outcome, t(`reason.${result.reason}`), voided && t("result.voided")].filter(Boolean).join(" · ");
}

function Game({ game, offersEvidence }: { game: GameSummary; offersEvidence: boolean }) {
  return (
    <div class={offersEvidence ? "reported-game main" : "reported-game"}>
      {/* The summary of a running game has no moves. */}
      {game.result && (
        <a href={`/game/${game.id}`} aria-label={t("app.goToGame")}>
          <Diagram size={game.settings.size} stones={stonesOf(game.moves, game.settings.setup)} />
        </a>
      )}
      <div>
        {game.players.map((player) => (
          <p key={player.color}>
            <StoneIcon color={player.color} /> <ConductLink id={player.id} name={nameOf(player)} />{" "}
            {offersEvidence && !isComputer(player) && !player.bot && (
              <span class="detail">
                <EvidenceLink name={player.name} />
              </span>
            )}
          </p>
        ))}
        <p class="detail">{describeResult(game)}</p>
        <p class="detail">{describeGame(game)}</p>
      </div>
    </div>
  );
}

function Complaints({ report }: { report: ReportView }) {
  return (
    <div class="complaints">
      <h3>{t("queue.complaints")}</h3>
      {report.complaints.map(({ by, reason, note }) => (
        <div key={by.id}>
          <p>
            <ConductLink id={by.id} name={nameOf(by)} />{" "}
            <span class="detail">{wordFor("report.reason", reason)}</span>
          </p>
          {note && <blockquote dir="auto">{note}</blockquote>}
        </div>
      ))}
    </div>
  );
}

function Accused({ conduct, report }: { conduct: Conduct; report: ReportView }) {
  const earlier = conduct.sanctions.filter(({ id }) => id !== report.outcome?.id);
  const name = nameOf(conduct.user);
  return (
    <div class="accused">
      <h3>{t("queue.about", { name })}</h3>
      <AccountStatus conduct={conduct} />
      {earlier.length === 0 && (
        <p class="detail">{t(report.outcome ? "conduct.noOther" : "conduct.clean")}</p>
      )}
      <Entries entries={earlier.slice(0, EARLIER_SHOWN)} conduct={conduct} />
      {earlier.length > EARLIER_SHOWN && <a href={conductPath(conduct.user.id)}>{t("queue.wholeRecord")}</a>}
      {conduct.protected && <p class="detail">{t("conduct.protected")}</p>}
    </div>
  );
}
