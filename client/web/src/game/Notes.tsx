import { t } from "../i18n";
import type { GameView } from "../protocol.generated";
import { useRenderTimer } from "../ui/hooks";
import type { LiveGame } from "./liveGame";
import { mySeats, other, seatName } from "./seats";

/** What the board does not show: a pass, a lapsed request, or why the clock stands still. */
export function Notes({ game, live }: { game: GameView; live: LiveGame }) {
  const { isHeld, isStopped } = live.time;
  useRenderTimer(isHeld);
  const { next, running } = game;
  const seats = mySeats(game);
  const notes = live.news.value.map((text) => text());
  if (next && game.moves.at(-1) === "pass") {
    const name = seatName(game, other(next.seat));
    notes.push(t(seats.includes(next.seat) ? "game.passedToYou" : "game.passed", { name }));
  }
  if (running !== null && isStopped) notes.push(t("game.clockUnknown"));
  else if (running !== null && isHeld) notes.push(t("game.clockHeld", { name: seatName(game, running) }));
  return (
    <div class="game-notes" aria-live="polite">
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}
