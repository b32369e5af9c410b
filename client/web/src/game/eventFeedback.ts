import { t } from "../i18n";
import type { GameEvent, GameView } from "../protocol.generated";
import { attention } from "../state/attention";
import { isLeadTab } from "../state/tabs";
import { playSound } from "../ui/sounds";
import { isSolo, mySeats, other, seatName } from "./seats";

/** Make the sound for an event, in one of the tabs that show the game. */
export function soundEvent(game: GameView, { event }: GameEvent): void {
  if (!isLeadTab(game.id)) return;
  const seats = mySeats(game);
  const isByOpponent = "seat" in event && seats.length === 1 && !seats.includes(event.seat);
  if (event.kind === "ended") {
    const { winner } = event.result;
    playSound(winner === null || seats.length === 0 ? "notice" : seats.includes(winner) ? "win" : "loss");
    attention({ topic: game.id, silent: true });
  } else if (isByOpponent && (event.kind === "left" || (event.kind === "moved" && !event.point))) {
    attention({ topic: game.id });
  } else if (["moved", "selected", "color_chosen", "declared", "proposed"].includes(event.kind)) {
    playSound("move");
  } else if (event.kind === "undone") {
    playSound("undo");
  }
}

/** What a screen reader should say of an event, if anything. */
export function speakEvent(game: GameView, { event }: GameEvent): string | undefined {
  const name = "seat" in event ? seatName(game, event.seat) : "";
  switch (event.kind) {
    case "moved":
    case "selected":
      return t("spoken.move", { color: t(`color.${event.color}`), point: event.point ?? t("game.pass") });
    case "undone":
      return t("spoken.undo", { moves: event.removed.join(", ") || t("game.pass") });
    case "color_chosen":
      return t("lobby.plays", { name, color: t(`color.${event.color}`) });
    case "declared":
      return t("guide.declared", { count: event.count });
    case "sides_changed":
      return t("spoken.sides");
    case "proposed":
      return t("spoken.proposed", { moves: event.points.join(", ") });
    case "left":
    case "returned":
      return mySeats(game).includes(event.seat) ? undefined : t(`spoken.${event.kind}`, { name });
    default:
      return;
  }
}

/** A sentence about something that leaves no other trace on screen. It is a function, to follow the language. */
export type News = () => string;

/** The news in an event. `game` is as it was before the event. */
export function newsOf(game: GameView, { event, offers }: GameEvent): News[] {
  const seats = mySeats(game);
  if (event.kind === "claim_failed") return [() => t("game.claimFailed")];
  if (event.kind === "resumed") return event.refund > 5000 ? [() => t("game.refunded")] : [];
  if (event.kind === "declined")
    return seats.includes(other(event.seat)) ? [() => t(`offer.declined.${event.offer}`)] : [];
  if (event.kind === "ended" || seats.length === 0 || isSolo(game)) return [];
  return game.offers.flatMap(({ kind, seat }) => {
    const isOpen = offers.some((offer) => offer.kind === kind && offer.seat === seat);
    const isGranted = event.kind === "undone" && kind === "undo" && event.seat === seat;
    if (isOpen || isGranted || kind === "rematch") return [];
    return () =>
      t(`offer.lapsed.${kind}.${seats.includes(seat) ? "own" : "their"}`, { name: seatName(game, seat) });
  });
}

/** News stays until the player has done something since, and so has seen it. */
export function outdatesNews(game: GameView, { event }: GameEvent): boolean {
  if (!("seat" in event)) return event.kind === "ended";
  const seats = mySeats(game);
  return (
    event.kind !== "left" && event.kind !== "returned" && (seats.length === 0 || seats.includes(event.seat))
  );
}
