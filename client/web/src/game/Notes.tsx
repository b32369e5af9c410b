import { t } from "../i18n";
import type { GameView } from "../protocol.generated";
import type { LiveGame } from "./liveGame";
import { mySeats, other, seatName } from "./seats";

/** What the board does not show: a pass, a lapsed request, or why the game stands still. */
export function Notes({ game, live }: { game: GameView; live: LiveGame }) {
  const { next, running } = game;
  const seats = mySeats(game);
  const notes = live.news.value.map((text) => text());
  if (next && game.moves.at(-1) === "pass") {
    const name = seatName(game, other(next.seat));
    notes.push(t(seats.includes(next.seat) ? "game.passedToYou" : "game.passed", { name }));
  }
  if (running !== null && live.time.isStopped)
    notes.push(t(live.isPaused.value ? "game.paused" : "game.clockUnknown"));
  if (next && game.awaited.includes(next.seat))
    notes.push(t("game.clockHeld", { name: seatName(game, next.seat) }));
  if (live.engineIsStarting.value) notes.push(t("game.engineStarting"));
  if (game.rematch && seats.length === 0) notes.push(t("game.rematchStarted"));
  return (
    <div class="game-notes" aria-live="polite">
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}
