import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import type { GameView } from "../protocol.generated";
import { isLeadTab } from "../state/tabs";
import { useRenderTimer } from "../ui/hooks";
import { StoneIcon } from "../ui/StoneIcon";
import { playSound } from "../ui/sounds";
import { RatingChange, UserLink } from "../ui/users";
import { formatClock, formatDays, isRunningLow } from "./clock";
import { liveClock, paceOf } from "./describe";
import type { GameTime } from "./gameTime";
import { mySeats, type Seat } from "./seats";

const LOW_TIME = 20_000;

interface Props {
  place: "near" | "far";
  game: GameView;
  seat: Seat;
  time: GameTime;
  children?: ComponentChildren;
}

export function PlayerBar({ place, game, seat, time, children }: Props) {
  const player = game.players[seat];
  const running = game.running === seat;
  const isSlow = paceOf(game.settings) === "slow";
  useRenderTimer(running, isSlow ? 10_000 : undefined);
  const left = game.clocks && Math.max(0, game.clocks[seat] - (running ? time.elapsed : 0));
  const threshold = Math.min(LOW_TIME, ((liveClock(game.settings.clock)?.initial ?? 0) * 1000) / 3);
  const isLow = left !== null && (left < threshold || isRunningLow(left, game.settings));
  const warns = isLow && !isSlow && running && !time.isStopped && mySeats(game).includes(seat);
  useEffect(() => {
    if (warns && isLeadTab(game.id)) playSound("lowTime");
  }, [warns, game.id]);
  if (!player) return null;
  return (
    <div class={`player ${place}${game.next?.seat === seat ? " to-move" : ""}`}>
      <StoneIcon color={player.color} />
      <UserLink user={player} />
      <span class="detail">{player.rating}</span>
      <RatingChange change={player.rating_change} />
      {children}
      <span class="unseen" role="alert">
        {warns && t("spoken.lowTime")}
      </span>
      {left !== null && (
        <span
          class={
            time.isStopped || game.awaited.includes(seat) ? "clock stopped" : isLow ? "clock low" : "clock"
          }
          role="timer"
        >
          {isSlow ? <small>{formatDays(left)}</small> : formatClock(left)}
        </span>
      )}
    </div>
  );
}
