import { signal } from "@preact/signals";
import type { Color, ExplorerQuery, Rule } from "../protocol.generated";
import { readStored, writeStored } from "../state/storage";

/** As the form holds it: an empty value is no filter, and no `rule` means that of the position. */
export interface Filter {
  rule: Rule | "all" | "";
  rating: string;
  since: string;
  until: string;
  player: string;
  color: Color | "";
}

export const NO_FILTER: Filter = { rule: "", rating: "", since: "", until: "", player: "", color: "" };
export const RATINGS = [1400, 1600, 1800, 2000, 2200, 2400] satisfies ExplorerQuery["min_rating"][];

/** It is kept for the tab, so that it outlasts a reload. */
export const filter = signal<Filter>({ ...NO_FILTER, ...readStored<Filter>("explorer", "sessionStorage") });

export function changeFilter(change: Partial<Filter>): void {
  const changed = { ...filter.value, ...change };
  filter.value = changed.player.trim() ? changed : { ...changed, color: "" };
  writeStored("explorer", filter.value, "sessionStorage");
}

/** A year or a month as people type it, in the server's spelling. Null if it is neither. */
export function monthOf(text: string): string | undefined | null {
  const typed = text.normalize("NFKC").trim();
  if (!typed) return undefined;
  const [, year, month] = /^([12]\d{3})年?(?:[-./ ]?(0?[1-9]|1[0-2])月?)?$/.exec(typed) ?? [];
  if (!year) return null;
  return month ? `${year}-${month.padStart(2, "0")}` : year;
}

/** The filter's fields of a query, or the key of a sentence that says what is wrong with it. */
export function queryOf({ rule, rating, player, color, ...dates }: Filter, allRules: Rule[]) {
  const [since, until] = [monthOf(dates.since), monthOf(dates.until)];
  if (since === null || until === null) return "explorer.badDate";
  if (since && until && since > `${until}-12`) return "explorer.badDates";
  return {
    rules: rule === "all" ? allRules : rule ? [rule] : undefined,
    min_rating: RATINGS.find((each) => each === Number(rating)),
    since,
    until,
    player: player.trim() || undefined,
    color: color || undefined,
  };
}
