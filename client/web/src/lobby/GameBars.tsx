import { useLayoutEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { formatClock } from "../game/clock";
import { mySeats } from "../game/seats";
import { t } from "../i18n";
import type { GameSummary } from "../protocol.generated";
import { attention, markTitle } from "../state/attention";
import { socket } from "../state/session";
import { isLeadTab } from "../state/tabs";
import { useRenderTimer } from "../ui/hooks";
import { gameTitle } from "./gameTitle";
import { isLive, runningGames, timings } from "./runningGames";
import "./gameBars.css";

// More would cover a phone's screen. The home page lists them all.
const MAX_BARS = 3;

/** On every screen but its own, a running timed game has a bar that leads back to it. */
export function GameBars() {
  const { path } = useLocation();
  return runningGames.value
    .filter((game) => path !== `/game/${game.id}`)
    .slice(0, MAX_BARS)
    .map((game) => <GameBar key={game.id} game={game} />);
}

function GameBar({ game }: { game: GameSummary }) {
  // Without the server, nobody knows whether the clocks are running.
  const timing = socket.connected.value ? timings.value[game.id] : undefined;
  useRenderTimer(!!timing);
  const seats = mySeats(game);
  const seat = seats.find((mine) => mine === timing?.next?.seat) ?? seats[0] ?? 0;
  const isMyTurn = timing?.next?.seat === seat;
  const elapsed = timing?.time.elapsed ?? 0;
  const countdown = timing?.countdowns
    .filter((one) => one.seat === seat)
    .sort((first, second) => first.remaining - second.remaining)[0];
  const warning =
    countdown &&
    t(timing?.running === null && !game.tournament ? "running.abortsIn" : "running.losesIn", {
      seconds: Math.max(0, Math.ceil((countdown.remaining - elapsed) / 1000)),
    });

  const title = gameTitle(game);
  const news = warning ?? (isMyTurn ? t("game.yourTurn") : undefined);
  // The warning changes every second, so screen readers get it without the number.
  const say = isLive(game) && news && `${title}: ${warning ? t("running.goBack") : news}`;
  useLayoutEffect(() => {
    if (!say) return;
    // A tab that shows the game makes its own sounds.
    if (isLeadTab(game.id)) attention({ say });
    return markTitle();
  }, [say, game.id]);

  return (
    <section class={warning ? "bar game-bar urgent" : "bar game-bar"} aria-label={title}>
      <span class="about">
        <span class="name">{title}</span>
        {news && <strong>{news}</strong>}
      </span>
      {timing?.clocks && (
        <span class="time" role="timer" aria-label={t("running.clock")}>
          {formatClock(
            Math.max(0, timing.clocks[seat] - (timing.running === seat ? timing.time.elapsed : 0)),
          )}
        </span>
      )}
      <a class="button primary" href={`/game/${game.id}`}>
        {t("running.back")}
      </a>
    </section>
  );
}
