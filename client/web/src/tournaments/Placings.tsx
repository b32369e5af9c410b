import { useCallback } from "preact/hooks";
import { formatDate } from "../i18n";
import { useFreshPages } from "../ui/fresh";
import { ListEnd } from "../ui/loading";
import { api, tournamentPath } from "./api";
import { t } from "./texts";
import { highestScore } from "./words";

/** For a profile: the user's results in finished tournaments. */
export function Placings({ name }: { name: string }) {
  const pages = useFreshPages(
    useCallback((cursor: string) => api.placings(name, cursor), [name]),
    name,
  );
  if (!pages.items?.length) return null;
  return (
    <section class="card">
      <h2>{t("nav.tournaments")}</h2>
      <ul class="rows link-rows">
        {pages.items.map(
          ({ tournament, tournament: { id, name, ended_at, player_count: count }, rank, score }) => (
            <li key={id}>
              <div>
                <a class="name" href={tournamentPath(id)} dir="auto">
                  {name}
                </a>
                <span class="detail">
                  {formatDate(ended_at ?? 0)} ·{" "}
                  {t("tournament.scored", { score, most: highestScore(tournament) })}
                </span>
              </div>
              <span class="badge">{t("tournament.placed", { rank, count })}</span>
            </li>
          ),
        )}
      </ul>
      <ListEnd pages={pages} empty="" />
    </section>
  );
}
