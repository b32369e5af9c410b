import { useEffect } from "preact/hooks";
import type { TournamentView } from "../../protocol.generated";
import { standAside } from "../../state/tabs";
import { useTitle } from "../../ui/hooks";
import { Placeholder } from "../../ui/loading";
import { tournamentPath } from "../api";
import { currentBoards } from "../changes";
import { Podium } from "../Podium";
import { Progress } from "../Progress";
import { t } from "../texts";
import { useTournament } from "../watching";
import { JoinPane, PairingsPane, StandingsPane, WallPane } from "./panes";
import "../tournaments.css";
import "./projector.css";

/** A browser lets go of the lock whenever the tab is hidden, and has none on plain HTTP. */
function keepAwake(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const ask = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
  };
  ask();
  document.addEventListener("visibilitychange", ask);
  return () => {
    document.removeEventListener("visibilitychange", ask);
    lock?.then((held) => held?.release());
  };
}

const toggleFullScreen = () =>
  (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen()
  ).catch(() => {});

export function ProjectorScreen({ id }: { id: string }) {
  const live = useTournament(id);
  const view = live.view.value;
  useTitle(view ? `${view.name} · ${t("tournament.projector")}` : t("tournament.projector"));
  useEffect(standAside, []);
  useEffect(keepAwake, []);
  if (!view) return <Placeholder error={live.failure.value} />;
  return (
    <div class="projector">
      <div class="banner">
        <h1 dir="auto">{view.name}</h1>
        <p class="progress">
          <Progress tournament={view} />
        </p>
      </div>
      {view.message && (
        <p class="message" dir="auto">
          {view.message.text}
        </p>
      )}
      <div class="panes">
        <StandingsPane view={view} />
        <SecondPane view={view} />
      </div>
      <div class="controls">
        <a href={tournamentPath(id)}>{t("call.toTournament")}</a>
        {document.fullscreenEnabled && (
          <button type="button" class="plain" onClick={toggleFullScreen}>
            {t("tournament.fullScreen")}
          </button>
        )}
      </div>
    </div>
  );
}

function SecondPane({ view }: { view: TournamentView }) {
  if (view.status === "open") return <JoinPane view={view} />;
  if (view.status === "finished")
    return view.round > 0 ? (
      <section class="pane final">
        <Podium view={view} />
      </section>
    ) : null;
  return currentBoards(view).some(({ game, scores }) => game && !scores) ? (
    <WallPane view={view} />
  ) : (
    <PairingsPane view={view} />
  );
}
