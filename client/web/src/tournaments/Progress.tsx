import { formatDate, t } from "../i18n";
import type { TournamentSummary } from "../protocol.generated";
import { timeUntil } from "../state/serverTime";
import { useRenderTimer } from "../ui/hooks";
import { useIsWithin } from "./hooks";
import { isSlow } from "./slow";

const COUNTED_DOWN = 60 * 60_000;

/** Where a tournament stands, in a few words. It counts down to a round that is near. */
export function Progress({ tournament }: { tournament: TournamentSummary }) {
  const { status, round, rounds, playing, paused, next_round_at: at } = tournament;
  const isNear = useIsWithin(isSlow(tournament) ? null : at, COUNTED_DOWN);
  useRenderTimer(isNear);
  if (at !== null) {
    const next = { round: round + 1 };
    const key = isSlow(tournament) ? "progress.slowStartsAt" : "progress.startsAt";
    if (!isNear) return t(key, { ...next, date: formatDate(at, true) });
    const seconds = Math.ceil(timeUntil(at) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    return (
      <span role="timer">
        {t(seconds > 0 ? "progress.startsIn" : "progress.starting", { ...next, time })}
      </span>
    );
  }
  if (status === "finished") {
    return round
      ? t("progress.finished", { date: formatDate(tournament.ended_at ?? 0) })
      : t("progress.calledOff");
  }
  if (isSlow(tournament) && round) return t("progress.allAtOnce");
  const now =
    status === "open"
      ? t("progress.open")
      : t(playing ? "progress.playing" : "progress.between", { round, rounds: rounds ?? round });
  return paused ? `${now} · ${t("progress.paused")}` : now;
}
