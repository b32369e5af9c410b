import { t } from "../i18n";
import { isLive } from "../lobby/runningGames";
import { myGames } from "../lobby/state";
import { byUrgency, waitsForMe } from "../lobby/turns";
import type { GameView } from "../protocol.generated";
import { isSolo, mySeats } from "./seats";

/** Once there is nothing to do in this game, leads to the most urgent one that waits for the user. */
export function NextGame({ game }: { game: GameView }) {
  const seats = mySeats(game);
  const isBusy = game.next && (seats.includes(game.next.seat) || isLive(game) || isSolo(game));
  const waiting = byUrgency(myGames.value.filter((other) => other.id !== game.id && waitsForMe(other)));
  if (seats.length === 0 || isBusy || !waiting[0]) return null;
  return (
    <a class={game.result ? "button" : "button primary"} href={`/game/${waiting[0].id}`}>
      {t("game.next", { count: waiting.length })}
    </a>
  );
}
