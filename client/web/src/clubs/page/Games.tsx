import { useCallback } from "preact/hooks";
import { Diagram } from "../../board/Drawing";
import { stonesOf } from "../../board/stones";
import { describeGame } from "../../game/describe";
import { isAborted } from "../../game/Status";
import { formatDate } from "../../i18n";
import type { ClubView, GameSummary } from "../../protocol.generated";
import { useFreshPages } from "../../ui/fresh";
import { ListEnd } from "../../ui/loading";
import { nameOf } from "../../ui/users";
import { api } from "../api";
import { t } from "../texts";
import { useClubStamp } from "../useClub";

export function Games({ club: { id } }: { club: ClubView }) {
  const load = useCallback(
    async (cursor: string) => {
      const { playing, items, next_cursor } = await api.games(id, cursor);
      // A game that ended between the two reads is in both.
      const going = playing.filter((game) => !items.some((over) => over.id === game.id));
      return { items: [...going, ...items], next_cursor };
    },
    [id],
  );
  const pages = useFreshPages(load, useClubStamp());
  return (
    <>
      <p class="detail">{t("club.gamesShown")}</p>
      <div class="watchable">
        {pages.items?.map((game) => (
          <a key={game.id} href={`/game/${game.id}`}>
            <Diagram size={game.settings.size} stones={stonesOf(game.moves, game.settings.setup)} />
            <span class="name">{game.players.map(nameOf).join(" – ")}</span>
            <span class={game.result ? undefined : "waiting gain"}>{outcomeOf(game)}</span>
            <span class="detail">{`${describeGame(game)} · ${formatDate(game.started_at)}`}</span>
          </a>
        ))}
      </div>
      <ListEnd pages={pages} empty={t("club.noGames")} />
    </>
  );
}

function outcomeOf({ result, voided, players }: GameSummary): string {
  if (!result) return t("club.playingNow");
  if (voided) return t("result.voided");
  if (result.winner !== null) return t("club.won", { name: nameOf(players[result.winner]) });
  return t(isAborted(result) ? "result.void" : "result.draw");
}
