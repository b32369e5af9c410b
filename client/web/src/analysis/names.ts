import { t } from "../i18n";
import type { Record as GameRecord } from "../protocol.generated";
import { nameOf } from "../ui/users";

const shown = (name?: string) => name && nameOf({ name });

export function titleOf({ black, white }: GameRecord): string {
  return black || white ? `${shown(black) || t("color.black")} – ${shown(white) || t("color.white")}` : "";
}

export function namesBySeat({ black, white, black_seat }: GameRecord): (string | undefined)[] {
  return (black_seat ? [white, black] : [black, white]).map((name) => shown(name) || undefined);
}
