import { t } from "../profile/texts";
import type { Leaderboard } from "../protocol.generated";
import { me } from "../state/session";
import type { Pages } from "../ui/hooks";
import { ListEnd } from "../ui/loading";
import { UserLink } from "../ui/users";

interface Props {
  pages: Pages<Leaderboard["items"][number]>;
  bots?: boolean;
  empty: string;
}

/** A leaderboard's table, and what its numbers mean. */
export function Ranks({ pages, bots, empty }: Props) {
  const rows = pages.items ?? [];
  return (
    <>
      {rows.length > 0 && (
        <table class="ranks">
          <thead>
            <tr>
              {(["rank", "player", "rating", "record"] as const).map((column) => (
                <th key={column} class={column === "player" ? "who" : undefined}>
                  {t(`leaderboard.${column}`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.rank} class={row.user_id === me.value?.id ? "mine" : undefined}>
                <td class="detail">{row.rank}</td>
                <td class="who">
                  <UserLink user={{ name: row.name, bot: bots }} />
                </td>
                <td>{`${row.rating}${row.provisional ? "?" : ""}`}</td>
                <td class="detail">{`${row.wins} / ${row.draws} / ${row.losses}`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <ListEnd pages={pages} empty={empty} />
      {rows.length > 0 && <p class="detail">{t("leaderboard.counts")}</p>}
      {rows.some((row) => row.provisional) && <p class="detail">{t("leaderboard.provisional")}</p>}
    </>
  );
}
