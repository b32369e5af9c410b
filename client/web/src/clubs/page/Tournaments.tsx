import { useCallback } from "preact/hooks";
import type { ClubView, TournamentSummary } from "../../protocol.generated";
import { TournamentRows } from "../../tournaments/TournamentRows";
import { useFreshPages } from "../../ui/fresh";
import { ListEnd } from "../../ui/loading";
import { api } from "../api";
import { t } from "../texts";
import { useClubStamp } from "../useClub";

function useTournaments(id: string, status: TournamentSummary["status"]) {
  return useFreshPages(
    useCallback((cursor: string) => api.tournaments(id, status, cursor), [id, status]),
    useClubStamp(),
  );
}

export function UnfinishedTournaments({ club }: { club: ClubView }) {
  const lists = [useTournaments(club.id, "running"), useTournaments(club.id, "open")];
  const tournaments = lists.flatMap(({ items = [] }) => items);
  const more = lists.find(({ more }) => more);
  if (tournaments.length === 0) return null;
  return (
    <section class="card about">
      <h2>{t("nav.tournaments")}</h2>
      {/* One that has just started may be in both lists. */}
      <TournamentRows tournaments={[...new Map(tournaments.map((one) => [one.id, one])).values()]} />
      {more && <ListEnd pages={more} empty="" />}
    </section>
  );
}

export function FinishedTournaments({ club }: { club: ClubView }) {
  const pages = useTournaments(club.id, "finished");
  return (
    <>
      <TournamentRows tournaments={pages.items ?? []} />
      <ListEnd pages={pages} empty={t("club.noTournaments")} />
    </>
  );
}
