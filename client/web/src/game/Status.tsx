import { formatDate, t } from "../i18n";
import type { GameView, Result } from "../protocol.generated";
import { useRenderTimer } from "../ui/hooks";
import { isComputer, nameOf, RatingChange } from "../ui/users";
import type { GameTime } from "./gameTime";
import { mySeats, seatName } from "./seats";

export const isAborted = (result: Result) => result.reason === "aborted" || result.reason === "abandoned";

export function headline(game: GameView): string {
  const { result, next, players } = game;
  const seats = mySeats(game);
  if (next) {
    if (seats.length !== 1)
      return t("game.toMove", { color: t(`color.${players[next.seat]?.color ?? next.color}`) });
    if (isComputer(players[next.seat])) return t("computer.thinking");
    return seats[0] === next.seat
      ? t("game.yourTurn")
      : t("game.theirTurn", { name: seatName(game, next.seat) });
  }
  if (!result) return "";
  const winner = result.winner === null ? undefined : players[result.winner];
  if (!winner) return t(isAborted(result) ? "result.void" : "result.draw");
  if (players[0]?.id === players[1]?.id) return t("result.colorWins", { color: t(`color.${winner.color}`) });
  return seats[0] === result.winner ? t("result.youWin") : t("result.wins", { name: nameOf(winner) });
}

export function Status({ game, time, isSending }: { game: GameView; time: GameTime; isSending: boolean }) {
  useRenderTimer(game.countdowns.length > 0);
  const own = game.players[mySeats(game)[0] ?? -1];
  return (
    <div class="status">
      <div aria-live="polite">
        <h1>{headline(game)}</h1>
        {game.result && (
          <p class="detail">
            {t(`reason.${game.result.reason}`)}
            {game.voided && ` · ${t("result.voided")}`}
            {own?.rating_change != null && (
              <>
                {" "}
                · {t("leaderboard.rating")} <RatingChange change={own.rating_change} />
              </>
            )}
          </p>
        )}
      </div>
      {game.deadline && game.next && (
        <p class="detail">
          {t(mySeats(game).includes(game.next.seat) ? "game.deadline" : "game.theirDeadline", {
            name: seatName(game, game.next.seat),
            date: formatDate(game.deadline, true),
          })}
        </p>
      )}
      {isSending && <p class="detail sending">{t("game.sending")}</p>}
      {!time.isStopped &&
        game.countdowns.map(({ kind, seat, remaining }) => (
          <p key={kind + seat} class="countdown">
            {t(`countdown.${kind}`, {
              name: seatName(game, seat),
              seconds: Math.max(0, Math.ceil((remaining - time.elapsed) / 1000)),
            })}
          </p>
        ))}
    </div>
  );
}
