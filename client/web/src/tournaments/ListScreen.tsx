import { useCallback, useEffect } from "preact/hooks";
import { asPupil } from "../clubs/own";
import { me } from "../state/session";
import { useFreshPages, useTicks } from "../ui/fresh";
import { usePages, useTitle } from "../ui/hooks";
import { ListEnd } from "../ui/loading";
import { api } from "./api";
import { ownTournaments, recheckOwn } from "./own";
import { TournamentRows } from "./TournamentRows";
import { t } from "./texts";
import "./tournaments.css";

const REFRESH_EVERY = 15_000;

const loadFinished = (cursor: string) => api.list("finished", cursor);

export function ListScreen() {
  useTitle(t("nav.tournaments"));
  useEffect(recheckOwn, []);
  const finished = usePages(loadFinished);
  const own = ownTournaments.value.map(({ tournament }) => tournament);
  return (
    <div class="stack page tournament-list">
      <section class="card">
        <div class="heading">
          <h1>{t("nav.tournaments")}</h1>
          {!asPupil.value && (
            <a class="button primary" href="/tournaments/new">
              {t("plan.new")}
            </a>
          )}
        </div>
        <p class="detail">{t(me.value?.guest ? "tournament.introForGuests" : "tournament.intro")}</p>
      </section>
      {own.length > 0 && (
        <section class="card">
          <h2>{t("tournament.yours")}</h2>
          <TournamentRows tournaments={own} />
        </section>
      )}
      <Unfinished status="running" />
      <Unfinished status="open" />
      <section class="card">
        <h2>{t("tournament.list.finished")}</h2>
        <TournamentRows tournaments={finished.items ?? []} />
        <ListEnd pages={finished} empty={t("tournament.none.finished")} />
      </section>
    </div>
  );
}

function Unfinished({ status }: { status: "running" | "open" }) {
  const pages = useFreshPages(
    useCallback((cursor: string) => api.list(status, cursor), [status]),
    useTicks(REFRESH_EVERY),
  );
  return (
    <section class="card">
      <h2>{t(`tournament.list.${status}`)}</h2>
      <TournamentRows tournaments={pages.items ?? []} />
      <ListEnd pages={pages} empty={t(`tournament.none.${status}`)} />
    </section>
  );
}
