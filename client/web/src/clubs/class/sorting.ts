import type { PupilView, Results, Rule } from "../../protocol.generated";

export const COLUMNS = ["pupil", "games", "computer", "rating", "visit"] as const;
export type Column = (typeof COLUMNS)[number];

export interface Order {
  column: Column;
  isDescending: boolean;
}

export const total = ({ wins, draws, losses }: Results) => wins + draws + losses;
export const shownName = ({ real_name, name }: PupilView) => real_name || name;

/** From the address, where "-games" is by games, most first. */
export function readOrder(text = ""): Order {
  const column = COLUMNS.find((column) => text === column || text === `-${column}`);
  return { column: column ?? "pupil", isDescending: text === `-${column}` };
}

/** What a press on a column's heading asks for. Numbers start with the largest. */
export function nextOrder(order: Order, column: Column): string {
  const isDescending = order.column === column ? !order.isDescending : column !== "pupil";
  return isDescending ? `-${column}` : column;
}

/** Somebody with no rating or no visit counts as the lowest. Equals go by name, as the language orders them. */
export function sorted(pupils: PupilView[], order: Order, rule: Rule, language: string): PupilView[] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const byName = (a: PupilView, b: PupilView) => compare(shownName(a), shownName(b));
  const { column, isDescending } = order;
  const sign = isDescending ? -1 : 1;
  if (column === "pupil") return pupils.toSorted((a, b) => sign * byName(a, b));
  const measure = {
    games: (pupil: PupilView) => total(pupil.results),
    computer: (pupil: PupilView) => total(pupil.against_computer),
    rating: (pupil: PupilView) => pupil.ratings[rule]?.rating ?? 0,
    visit: (pupil: PupilView) => (pupil.online ? Number.MAX_SAFE_INTEGER : (pupil.last_visit ?? 0)),
  }[column];
  return pupils.toSorted((a, b) => sign * (measure(a) - measure(b)) || byName(a, b));
}
