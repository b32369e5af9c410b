import { t } from "../i18n";
import type { Color, Outlook } from "../protocol.generated";

export const percentFor = ({ black_chance }: Outlook, color: Color) =>
  color === "black" ? Math.round(100 * black_chance) : 100 - Math.round(100 * black_chance);

/** An estimate stays between 1% and 99%, so that only a proven result looks certain. */
export function chanceLabel(outlook: Outlook, color: Color): string {
  if (outlook.winner) return t(outlook.winner === color ? "engine.win" : "engine.loss");
  return `${Math.min(99, Math.max(1, percentFor(outlook, color)))}%`;
}

export function describeOutlook(outlook: Outlook): string {
  const { winner, plies } = outlook;
  if (!winner) {
    return t("engine.chances", {
      black: chanceLabel(outlook, "black"),
      white: chanceLabel(outlook, "white"),
    });
  }
  const color = t(`color.${winner}`);
  return plies
    ? t("engine.winsIn", { color, count: Math.ceil(plies / 2) })
    : t("result.colorWins", { color });
}
