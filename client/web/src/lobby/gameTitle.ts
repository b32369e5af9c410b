import { mySeats } from "../game/seats";
import { t } from "../i18n";
import type { GameSummary } from "../protocol.generated";
import { nameOf } from "../ui/users";

/** What to call one of the user's games, such as "Your game against ada". */
export function gameTitle(game: GameSummary): string {
  const opponent = game.players.find((_, seat) => !mySeats(game).some((mine) => mine === seat));
  return opponent ? t("running.against", { name: nameOf(opponent) }) : t("running.self");
}
