import { t } from "../i18n";
import { useFresh, useTicks } from "../ui/fresh";
import { api } from "./api";
import { ownTournaments, recheckOwn } from "./own";
import { TournamentRows } from "./TournamentRows";

const REFRESH_EVERY = 30_000;
const OF_EACH_KIND = 2;

function load() {
  recheckOwn();
  return Promise.all([api.list("running", "", OF_EACH_KIND), api.list("open", "", OF_EACH_KIND)]);
}

/** For the home page: the user's own tournaments, then those that run, and then the next to start. */
export function NextTournaments() {
  const { value: pages } = useFresh(load, useTicks(REFRESH_EVERY));
  const own = ownTournaments.value.slice(0, OF_EACH_KIND).map(({ tournament }) => tournament);
  const all = [...own, ...(pages ?? []).flatMap(({ items }) => items)];
  const latest = (id: string) =>
    all
      .filter((one) => one.id === id)
      .sort((a, b) => b.version - a.version)
      .slice(0, 1);
  return (
    <section class="card next-tournaments">
      <div class="heading">
        <h2>{t("nav.tournaments")}</h2>
        <a href="/tournaments">{t("call.all")}</a>
      </div>
      <TournamentRows tournaments={[...new Set(all.map(({ id }) => id))].flatMap(latest)} />
      {all.length === 0 && <p class="detail">{t(pages ? "home.noTournaments" : "app.loading")}</p>}
    </section>
  );
}
