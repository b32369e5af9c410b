import { t } from "../i18n";
import type { Color } from "../protocol.generated";

export function StoneIcon({ color }: { color: Color }) {
  return <span class={`disc ${color}`} role="img" aria-label={t(`color.${color}`)} />;
}
