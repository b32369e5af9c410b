import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import type { GameView } from "../protocol.generated";
import { useRenderTimer } from "../ui/hooks";
import { StoneIcon } from "../ui/StoneIcon";
import { playSound } from "../ui/sounds";
import { RatingChange, UserLink } from "../ui/users";
import { formatClock } from "./clock";
import { mySeats, type Seat } from "./seats";

const LOW_TIME = 20_000;

interface Props {
  place: "near" | "far";
  game: GameView;
  seat: Seat;
  receivedAt: number;
}

export function PlayerBar({ place, game, seat, receivedAt }: Props) {
  const player = game.players[seat];
  const running = game.running === seat;
  useRenderTimer(running);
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
      <StoneIcon color={player.color} />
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
