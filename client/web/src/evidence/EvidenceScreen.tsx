import { useCallback, useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { formatDate } from "../i18n";
import { conductPath, isModerator } from "../moderation/state";
import { isPassing } from "../net/failure";
import type { Evidence, EvidenceReport } from "../protocol.generated";
import { ruleIds } from "../state/catalog";
import { renamed } from "../state/renames";
import { tournamentPath } from "../tournaments/api";
import { useAttempt } from "../ui/attempt";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useFresh } from "../ui/fresh";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { UserLink } from "../ui/users";
import { api } from "./api";
import { ComparisonCard } from "./ComparisonCard";
import { GamesTable } from "./GamesTable";
import { t } from "./texts";
import "../ui/tables.css";
import "./evidence.css";

const POLL = 1500;

export function EvidenceScreen({ name: inPath }: { name: string }) {
  const { name } = renamed({ name: inPath });
  const { tournament } = useLocation().query;
  const [loads, setLoads] = useState(0);
  const loadAgain = useCallback(() => setLoads((loads) => loads + 1), []);
  const { value: evidence, error } = useFresh(
    useCallback(() => api.show(name, tournament), [name, tournament]),
    loads,
  );
  // Each answer starts the wait for the next, so a slow network never has several requests in flight.
  useEffect(() => {
    if (!evidence?.available || evidence.report?.status !== "working") return;
    const timer = setTimeout(loadAgain, POLL);
    return () => clearTimeout(timer);
  }, [evidence, loadAgain]);
  useTitle(t("evidence.title"));
  if (!evidence || (error && !isPassing(error))) return <Placeholder error={error} />;

  const { user, report, minimums } = evidence;
  return (
    <div class="evidence stack">
      <section class="card">
        <h1>
          {t("evidence.title")} · <UserLink user={user} />
        </h1>
        {tournament && (
          <p>
            {t("evidence.inEvent")}{" "}
            <a href={tournamentPath(tournament)} dir="auto">
              {evidence.tournament_name}
            </a>
          </p>
        )}
        {isModerator.value && (
          <p>
            <a href={conductPath(user.id)}>{t("evidence.moderate")}</a>
          </p>
        )}
        <p class="caution">{t("evidence.caution")}</p>
        <div role="status" class="stack">
          {report && <Status report={report} isAvailable={evidence.available} />}
        </div>
        <ErrorMessage error={error} />
        <Asking evidence={evidence} tournament={tournament} onAsked={loadAgain} />
      </section>
      {!!report?.games.length && (
        <>
          {report.comparisons.map((comparison) => (
            <ComparisonCard key={comparison.measure} comparison={comparison} minimums={minimums} />
          ))}
          <GamesTable report={report} userId={user.id} />
        </>
      )}
    </div>
  );
}

function Status({ report, isAvailable }: { report: EvidenceReport; isAvailable: boolean }) {
  const { ahead, done, total, rule, peer_ratings } = report;
  const date = formatDate(report.asked_at, true);
  if (report.status === "working") {
    const text = ahead ? t("evidence.queued", { ahead }) : t("evidence.working", { done, total });
    return (
      <>
        <p class={isAvailable ? "waiting" : undefined}>{text}</p>
        <progress value={done} max={total} aria-hidden />
      </>
    );
  }
  if (!rule || !peer_ratings || report.games.length === 0) return <p>{t("evidence.noGames", { date })}</p>;
  const [low, high] = peer_ratings;
  return <p>{t("evidence.basis", { date, rule: t(`rule.${rule}`), low, high })}</p>;
}

function Asking(props: { evidence: Evidence; tournament?: string; onAsked(): void }) {
  const { evidence, tournament, onAsked } = props;
  const [rule, setRule] = useState("");
  const { onSubmit, isBusy, error } = useAttempt();
  if (!evidence.available) return <p class="loss">{t("evidence.off")}</p>;
  const ask = () => api.ask(evidence.user.name, tournament, rule || undefined).then(onAsked);
  // The button stays while the work goes on, so that the keyboard's focus is not lost.
  const isWorking = evidence.report?.status === "working";
  return (
    <form class="stack" onSubmit={onSubmit(async () => isWorking || ask())}>
      {evidence.report?.status !== "done" && <p class="detail">{t("evidence.explained")}</p>}
      <div class="asking">
        {!tournament && (
          <label>
            {t("evidence.rule")}
            <select value={rule} onChange={(event) => setRule(event.currentTarget.value)}>
              <option value="">{t("evidence.mostPlayed")}</option>
              {ruleIds().map((id) => (
                <option key={id} value={id}>
                  {t(`rule.${id}`)}
                </option>
              ))}
            </select>
          </label>
        )}
        <button
          type="submit"
          class={evidence.report ? undefined : "primary"}
          aria-disabled={isBusy || isWorking}
        >
          {t(evidence.report?.status === "done" ? "evidence.askAgain" : "evidence.ask")}
        </button>
      </div>
      <ErrorMessage error={error} />
    </form>
  );
}
