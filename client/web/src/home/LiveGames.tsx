import { useEffect, useState } from "preact/hooks";
import { describeSettings } from "../game/describe";
import { headline } from "../game/Status";
import { mySeats } from "../game/seats";
import { t } from "../i18n";
import type { Activity, GameSummary } from "../protocol.generated";
import { StoneIcon } from "../ui/StoneIcon";
import { nameOf } from "../ui/users";
import { GameDiagram } from "./GameDiagram";
import { SampleGame } from "./SampleGame";
import { useWatched } from "./useWatched";

// With more people online, sending each move to every home page would slow the game itself. The board
// then follows the activity, which the server makes once for everybody.
const MOVE_BY_MOVE_UP_TO = 200;

/** The best game that others are playing, and the next best. With none, a sample takes the same room. */
export function LiveGames({ activity }: { activity?: Activity }) {
  const games = activity?.games.filter((game) => mySeats(game).length === 0) ?? [];
  // A game stays for as long as it is listed, so that it can be followed to its end.
  const [keptId, keep] = useState<string>();
  const best = games.find(({ id }) => id === keptId) ?? games[0];
  useEffect(() => keep(best?.id), [best?.id]);
  const others = games.filter((game) => game !== best);
  return (
    <section class="card live">
      {best && activity ? (
        <Featured listed={best} isFollowed={activity.online <= MOVE_BY_MOVE_UP_TO} />
      ) : (
        <SampleGame isKnown={!!activity} />
      )}
      {others.length > 0 && (
        <div class="watchable">
          {others.map((game) => (
            <a key={game.id} href={`/game/${game.id}`}>
              <GameDiagram game={game} />
              <span class="name">{game.players.map(nameOf).join(" – ")}</span>
              <span class="detail">{describeSettings(game.settings)}</span>
            </a>
          ))}
        </div>
      )}
    </section>
  );
}

function Featured({ listed, isFollowed }: { listed: GameSummary; isFollowed: boolean }) {
  const watched = useWatched(isFollowed ? listed.id : undefined);
  const { players, settings, id } = watched ?? listed;
  return (
    <>
      <div class="heading">
        <h2>{t("lobby.watch")}</h2>
        <span class="detail waiting">{t("home.live")}</span>
      </div>
      <a class="featured" href={`/game/${id}`}>
        <GameDiagram game={watched ?? listed} />
        <span class="caption">
          {players.map((player, seat) => (
            <span key={player.color} class={watched?.next?.seat === seat ? "seat to-move" : "seat"}>
              <StoneIcon color={player.color} />
              <bdi>{nameOf(listed.players[seat])}</bdi>
              <span class="detail">{player.rating}</span>
            </span>
          ))}
          <span class="detail">{watched?.result ? headline(watched) : describeSettings(settings)}</span>
        </span>
      </a>
    </>
  );
}
