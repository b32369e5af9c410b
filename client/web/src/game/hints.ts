import { t } from "../i18n";
import type { HintOk } from "../protocol.generated";

/** A hint in words. Asked for a color, the engine may prefer the opening's other option. */
export function describeHint(
  { action, point, color, count, points }: HintOk,
  asked: HintOk["action"],
): string {
  switch (action) {
    case "choose_color":
      return t("hint.color", { color: t(`color.${color ?? "black"}`) });
    case "declare":
      return t("hint.declare", { count: count ?? 1 });
    case "propose":
      return t("hint.propose", { moves: points.join(", ") });
    case "select":
      return t("hint.select", { point: point ?? "" });
    case "move":
      return t(asked === "move" ? "computer.hintIs" : "hint.addTwo", { point: point ?? t("game.pass") });
  }
}

export const hintedPoints = ({ point, points }: HintOk): string[] => (point ? [point] : points);
