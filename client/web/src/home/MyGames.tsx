import { useId, useState } from "preact/hooks";
import { describeSettings } from "../game/describe";
import { headline } from "../game/Status";
import { mySeats } from "../game/seats";
import { t } from "../i18n";
import { myGames } from "../lobby/state";
import type { GameSummary } from "../protocol.generated";
import { nameOf } from "../ui/users";
import { GameDiagram } from "./GameDiagram";
import { useWatched } from "./useWatched";

// Each game that is shown is watched, and a user may have a hundred.
const AT_A_TIME = 8;

/** The user's unfinished games. They keep their order as turns change, so that none moves under a finger. */
export function MyGames() {
  const [count, setCount] = useState(AT_A_TIME);
  const games = myGames.value;
  if (games.length === 0) return null;
  return (
    <section class="card my-games">
      <h2>{t("lobby.yourGames")}</h2>
      <ul class="rows">
        {games.slice(0, count).map((game) => (
          <MyGame key={game.id} listed={game} />
        ))}
      </ul>
      {games.length > count && (
        <button type="button" class="more" onClick={() => setCount(count + AT_A_TIME)}>
          {t("app.more")}
        </button>
      )}
    </section>
  );
}

function MyGame({ listed }: { listed: GameSummary }) {
  const id = useId();
  const game = useWatched(listed.id);
  const seats = mySeats(listed);
  const opponent = listed.players[seats[0] === 0 ? 1 : 0];
  const isMyTurn = seats.some((seat) => seat === game?.next?.seat);
  const turn = game && (isMyTurn || !game.next ? headline(game) : t("home.theirTurn"));
  return (
    <li class="mine">
      <GameDiagram game={game ?? listed} />
      <div id={id}>
        <bdi class="name">{seats.length > 1 ? t("running.self") : nameOf(opponent)}</bdi>
        <span class={isMyTurn ? "turn gain" : "turn"}>{turn}</span>
        <span class="detail">{describeSettings(listed.settings)}</span>
      </div>
      <a class={isMyTurn ? "button primary" : "button"} href={`/game/${listed.id}`} aria-describedby={id}>
        {t("lobby.continue")}
      </a>
    </li>
  );
}
