import { t } from "../i18n";
import type { GameEvent, GameView } from "../protocol.generated";
import { notify } from "../state/notices";
import { playSound } from "../ui/sounds";
import { isComputer, nameOf } from "../ui/users";
import { mySeats, other } from "./seats";

/** Make the sound for an event, and give the sentence that a screen reader should say, if any. */
export function giveFeedback(game: GameView, { event }: GameEvent): string | undefined {
  const seats = mySeats(game);
  switch (event.kind) {
    case "moved":
    case "selected":
      playSound("move");
      return t("spoken.move", { color: t(`color.${event.color}`), point: event.point ?? t("game.pass") });
    case "undone":
      playSound("undo");
      return t("spoken.undo", { moves: event.removed.join(", ") || t("game.pass") });
    case "color_chosen":
      return t("lobby.plays", { name: nameOf(game.players[event.seat]), color: t(`color.${event.color}`) });
    case "sides_changed":
      return t("spoken.sides");
    case "proposed":
      return t("spoken.proposed", { moves: event.points.join(", ") });
    case "offered":
      if (!game.players.some(isComputer) && !seats.includes(event.seat)) playSound("notice");
      return;
    case "declined":
      if (seats.includes(other(event.seat))) notify(t(`offer.declined.${event.offer}`));
      return;
    case "claim_failed":
      notify(t("game.claimFailed"));
      return;
    case "resumed":
      if (event.refund > 5000) notify(t("game.refunded"));
      return;
    case "ended": {
      const { winner } = event.result;
      playSound(winner === null || seats.length === 0 ? "notice" : seats.includes(winner) ? "win" : "loss");
      return;
    }
    default:
      return;
  }
}
