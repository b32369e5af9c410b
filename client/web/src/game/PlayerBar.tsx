import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import type { GameView } from "../protocol.generated";
import { useTicks } from "../ui/hooks";
import { Disc, RatingChange, UserLink } from "../ui/parts";
import { playSound } from "../ui/sounds";
import { mySeats, type Seat } from "./seats";

const LOW_TIME = 20_000;

function formatClock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const two = (number: number) => String(number).padStart(2, "0");
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  const tenths = milliseconds < 10_000 ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${hours}${two(Math.floor(seconds / 60) % 60)}:${two(seconds % 60)}${tenths}`;
}

interface Props {
  place: "near" | "far";
  game: GameView;
  seat: Seat;
  receivedAt: number;
}

export function PlayerBar({ place, game, seat, receivedAt }: Props) {
  const player = game.players[seat];
  const running = game.running === seat;
  useTicks(running);
  const left = game.clocks && Math.max(0, game.clocks[seat] - (running ? performance.now() - receivedAt : 0));
  const threshold = Math.min(LOW_TIME, ((game.settings.clock?.initial ?? 0) * 1000) / 3);
  const isLow = left !== null && left < threshold;
  const warns = isLow && running && mySeats(game).includes(seat);
  useEffect(() => {
    if (warns) playSound("lowTime");
  }, [warns]);
  if (!player) return null;
  return (
    <div class={`player ${place}${game.next?.seat === seat ? " to-move" : ""}`}>
      <Disc color={player.color} />
      <UserLink user={player} />
      <span class="detail">{player.rating}</span>
      <RatingChange change={player.rating_change} />
      <span class="unseen" role="alert">
        {warns && t("spoken.lowTime")}
      </span>
      {left !== null && (
        <span class={isLow ? "clock low" : "clock"} role="timer">
          {formatClock(left)}
        </span>
      )}
    </div>
  );
}
