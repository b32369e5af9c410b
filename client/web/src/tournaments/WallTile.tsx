import { useEffect, useRef, useState } from "preact/hooks";
import { Diagram } from "../board/Drawing";
import { stonesOf } from "../board/stones";
import { formatClock, formatDays } from "../game/clock";
import type { BoardView, SetupOutput } from "../protocol.generated";
import { socket } from "../state/session";
import { useTicks } from "../ui/fresh";
import { StoneIcon } from "../ui/StoneIcon";
import { nameOf } from "../ui/users";
import type { WallGame } from "./changes";
import { t } from "./texts";
import { describeResult, formatPoints } from "./words";
import "./wall.css";

interface Props {
  board: BoardView;
  game?: WallGame;
  size: number;
  setup: SetupOutput | null;
  isSlow?: boolean;
}

/** One game of the wall. Only tiles in or near the window draw their stones and run their clocks. */
export function WallTile({ board, game, size, setup, isSlow }: Props) {
  const tile = useRef<HTMLAnchorElement>(null);
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    const sight = new IntersectionObserver((changes) => setNear(!!changes.at(-1)?.isIntersecting), {
      rootMargin: "200px",
    });
    if (tile.current) sight.observe(tile.current);
    return () => sight.disconnect();
  }, []);
  const stones = isNear ? stonesOf(game?.moves ?? [], setup) : [];
  const { note } = describeResult(board);
  const player = (seat: 0 | 1) => (
    <span class={game?.running === seat && !board.scores ? "seat to-move" : "seat"}>
      <StoneIcon color={(game?.black_seat ?? 0) === seat ? "black" : "white"} />
      <bdi>{nameOf({ name: board.players[seat] ?? "" })}</bdi>
      {board.scores ? (
        <b>{formatPoints(board.scores[seat])}</b>
      ) : (
        isNear && game && <Clock game={game} seat={seat} isSlow={isSlow} />
      )}
    </span>
  );
  return (
    <a
      ref={tile}
      class={board.scores ? "tile over" : "tile"}
      href={board.game ? `/game/${board.game}` : undefined}
    >
      <span class="detail">
        {t(isSlow ? "call.board" : "tournament.boardNumber", {
          round: board.round ?? "",
          board: board.board,
        })}
        {note && ` · ${note}`}
      </span>
      {isNear ? (
        <Diagram
          size={size}
          stones={stones}
          lastMove={game?.moves.length ? stones.at(-1)?.point : undefined}
        />
      ) : (
        <span class="blank" />
      )}
      {player(0)}
      {player(1)}
    </a>
  );
}

function Clock({
  game: { clocks, running, heardAt },
  seat,
  isSlow,
}: {
  game: WallGame;
  seat: 0 | 1;
  isSlow?: boolean;
}) {
  const isRunning = running === seat;
  useTicks(isSlow ? 60_000 : 1000, isRunning && socket.connected.value);
  if (!clocks) return null;
  const left = Math.max(0, clocks[seat] - (isRunning ? performance.now() - heardAt : 0));
  if (isSlow) return isRunning ? <span class="time">{formatDays(left)}</span> : null;
  // Tenths of a second would be shown only once a second.
  return <span class="time">{formatClock(left).split(".")[0]}</span>;
}
