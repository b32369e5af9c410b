import { useId, useState } from "preact/hooks";
import { formatDays, isRunningLow } from "../game/clock";
import { describeSettings } from "../game/describe";
import { headline } from "../game/Status";
import { mySeats } from "../game/seats";
import { t } from "../i18n";
import { myGames } from "../lobby/state";
import { byUrgency, waitsForMe } from "../lobby/turns";
import type { GameSummary } from "../protocol.generated";
import { timeUntil } from "../state/serverTime";
import { ownTournaments } from "../tournaments/own";
import { useRenderTimer } from "../ui/hooks";
import { nameOf } from "../ui/users";
import { GameDiagram } from "./GameDiagram";
import { useWatched } from "./useWatched";

// Each game that is shown is watched, and a user may have a hundred.
const AT_A_TIME = 8;

/** The user's unfinished games, the most urgent first. They keep their order while one is pointed at. */
export function MyGames() {
  const [count, setCount] = useState(AT_A_TIME);
  const [held, hold] = useState<string[]>([]);
  const games = byUrgency(myGames.value);
  if (games.length === 0) return null;
  const placeOf = ({ id }: GameSummary) => (held.includes(id) ? held.indexOf(id) : held.length);
  games.sort((one, other) => placeOf(one) - placeOf(other));
  const waiting = games.filter(waitsForMe).length;
  return (
    <section class="card my-games">
      <div class="heading">
        <h2>{t("lobby.yourGames")}</h2>
        {waiting > 0 && <span class="detail">{t("lobby.waitingForYou", { count: waiting })}</span>}
      </div>
      <ul class="rows" onPointerEnter={() => hold(games.map(({ id }) => id))} onPointerLeave={() => hold([])}>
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
  const isMyTurn = seats.some((seat) => seat === (game ? game.next?.seat : listed.to_move));
  const offer = game?.offers.findLast(({ seat }) => !seats.includes(seat));
  const listedTurn = listed.to_move !== null && t(isMyTurn ? "game.yourTurn" : "home.theirTurn");
  const turn = game ? (isMyTurn || !game.next ? headline(game) : t("home.theirTurn")) : listedTurn;
  const event = ownTournaments.value.find(({ tournament }) => tournament.id === listed.tournament?.id);
  const { deadline } = game ?? listed;
  useRenderTimer(!!deadline, 10_000);
  const left = deadline && timeUntil(deadline);
  return (
    <li class="mine">
      <GameDiagram game={game ?? listed} />
      <div id={id}>
        <bdi class="name">{seats.length > 1 ? t("running.self") : nameOf(opponent)}</bdi>
        <span class={isMyTurn ? "turn gain" : "turn"}>
          {turn}
          {turn && left !== null && (
            <>
              {" · "}
              <span class={isMyTurn && isRunningLow(left, listed.settings) ? "left loss" : "left"}>
                {t("clock.left", { time: formatDays(left) })}
              </span>
            </>
          )}
        </span>
        {offer && (
          <span class="turn gain">
            {t(`offer.${offer.kind as "draw" | "undo"}`, {
              name: nameOf(opponent),
              moves: offer.removes.join(", ") || t("game.pass"),
            })}
          </span>
        )}
        <span class="detail">
          {event && (
            <>
              <bdi>{event.tournament.name}</bdi> ·{" "}
            </>
          )}
          {describeSettings(listed.settings)}
        </span>
      </div>
      <a class={isMyTurn ? "button primary" : "button"} href={`/game/${listed.id}`} aria-describedby={id}>
        {t("lobby.continue")}
      </a>
    </li>
  );
}
