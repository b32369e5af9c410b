import { useLocation } from "preact-iso/router";
import { roleIn } from "../../clubs/own";
import { WithRealNames } from "../../clubs/realNames";
import type { TournamentView } from "../../protocol.generated";
import { catalog } from "../../state/catalog";
import { useTitle } from "../../ui/hooks";
import { Placeholder } from "../../ui/loading";
import { PartTabs } from "../../ui/PartTabs";
import { VenueChat } from "../../ui/VenueChat";
import { useCallsInPlace } from "../calls";
import { Podium } from "../Podium";
import { isSlow } from "../slow";
import { t } from "../texts";
import { directs, useTournament } from "../watching";
import { About } from "./About";
import { Crosstable } from "./Crosstable";
import { Desk } from "./Desk";
import { Heading } from "./Heading";
import { Log } from "./Log";
import { NextRound } from "./NextRound";
import { OwnPart } from "./OwnPart";
import { Pairings } from "./Pairings";
import { Standings } from "./Standings";
import { Wall } from "./Wall";
import "../../ui/venue.css";
import "../tournaments.css";
import "./page.css";

const PARTS = {
  standings: Standings,
  pairings: Pairings,
  boards: Wall,
  crosstable: Crosstable,
  next: NextRound,
  log: Log,
};
type Part = keyof typeof PARTS;

function partsOf(view: TournamentView): Part[] {
  const hasStarted = view.round > 0;
  const shown: Record<Part, boolean> = {
    standings: true,
    pairings: hasStarted,
    boards: view.boards.some(({ game }) => game),
    crosstable: hasStarted,
    next: directs(view) && !isSlow(view) && view.status !== "finished" && view.round !== view.rounds,
    log: true,
  };
  return (Object.keys(PARTS) as Part[]).filter((part) => shown[part]);
}

export function TournamentScreen({ id }: { id: string }) {
  const live = useTournament(id);
  const { query } = useLocation();
  const view = live.view.value;
  useTitle(view?.name ?? t("nav.tournaments"));
  // This page says whatever a notice about the tournament would.
  useCallsInPlace(id, true);
  if (!view) return <Placeholder error={live.failure.value} />;
  const parts = partsOf(view);
  const current = parts.find((part) => part === query.show) ?? "standings";
  // Only members read the chat of a club's tournament.
  const isOutsider = !!view.club && !roleIn(view.club) && !directs(view);
  const Shown = PARTS[current];
  return (
    <WithRealNames club={view.club}>
      <div class="venue tournament" key={id}>
        <div class="stack">
          <section class="card">
            <Heading view={view} />
            {view.status === "finished" && view.round > 0 && <Podium view={view} />}
            <OwnPart view={view} />
          </section>
          {directs(view) && <Desk view={view} />}
          <section class="card part">
            <PartTabs
              label={t("tournament.parts")}
              parts={parts}
              current={current}
              nameOf={(part) =>
                t(`tournament.part.${part === "standings" && !view.round ? "players" : part}`)
              }
            />
            <Shown view={view} />
          </section>
        </div>
        <div class="stack">
          {catalog().site.chat &&
            !isOutsider &&
            (view.chat || directs(view) || live.lines.value.length > 0) && (
              <VenueChat
                kind="tournament"
                id={id}
                club={view.club}
                lines={live.lines}
                isHost={directs(view)}
                closed={view.chat ? undefined : t("tournament.chatClosed")}
              />
            )}
          <About view={view} />
        </div>
      </div>
    </WithRealNames>
  );
}
