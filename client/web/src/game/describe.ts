import { type Key, t } from "../i18n";
import type { GameSummary, SettingsOutput, TimeControlOutput } from "../protocol.generated";
import { catalog } from "../state/catalog";

/** The clock of a live game. A slow or untimed one has none. */
export const liveClock = (clock: SettingsOutput["clock"]): TimeControlOutput | null =>
  clock && "initial" in clock ? clock : null;

/** A live game is played in one sitting, a slow one has days for each move, and an untimed one has no clock. */
export const paceOf = ({ clock }: Pick<SettingsOutput, "clock">) =>
  !clock ? "untimed" : liveClock(clock) ? "live" : "slow";

export function describeClock(clock: SettingsOutput["clock"]): string {
  if (clock && "days" in clock)
    return clock.days === 1 ? t("settings.oneDay") : t("settings.days", { days: clock.days });
  return clock ? `${Number((clock.initial / 60).toFixed(2))}+${clock.increment}` : t("settings.noClock");
}

/** A game from a position has its opening in the set-up, where released clients do not look. */
export const openingOf = ({ opening, setup }: SettingsOutput) => setup?.opening?.name ?? opening;

export function describeSettings(settings: SettingsOutput): string {
  const { rule, fouls, size, clock, rated, setup } = settings;
  const opening = openingOf(settings);
  const { defaults } = catalog();
  const parts = [
    t(`rule.${rule}`),
    opening !== "free" && t(`opening.${opening}`),
    fouls !== "refuse" && t(`foulsTerm.${fouls}`),
    setup && t("settings.fromPosition"),
    size !== defaults.size && `${size}×${size}`,
    describeClock(clock),
    t(rated ? "settings.rated" : "settings.casual"),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function describeGame({ settings, opening_name }: GameSummary): string {
  const description = describeSettings(settings);
  return opening_name ? `${description} · ${t(`openingName.${opening_name}` as Key)}` : description;
}
