import { t } from "../i18n";
import type { SettingsOutput } from "../protocol.generated";

export function formatClock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const two = (number: number) => String(number).padStart(2, "0");
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  const tenths = milliseconds < 10_000 ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${hours}${two(Math.floor(seconds / 60) % 60)}:${two(seconds % 60)}${tenths}`;
}

/** As in the inbox, a slow game's time is low in the last fifth of a turn. */
export const isRunningLow = (milliseconds: number, { clock }: SettingsOutput) =>
  !!clock && "days" in clock && milliseconds < (clock.days * 86_400_000) / 5;

/** The time left in a slow game, such as "2 d 23 h". Like a clock, it is never rounded up. */
export function formatDays(milliseconds: number): string {
  const all = Math.floor(Math.max(0, milliseconds) / 60_000);
  const left = { days: Math.floor(all / 1440), hours: Math.floor(all / 60) % 24, minutes: all % 60 };
  if (left.days > 0) return t(left.hours > 0 ? "clock.days" : "clock.wholeDays", left);
  return t(left.hours > 0 ? "clock.hours" : "clock.minutes", left);
}
