import type { Opening, Rule, SettingsOutput, TimeControlOutput } from "../protocol.generated";
import type { Catalog, FoulMode } from "../state/catalog";

/** The values of the new-game form. They are stored in the browser, so the fields' names must not change. */
export interface Form {
  /** The id of one of the catalog's presets, or "custom" to use `rule`, `opening`, `fouls` and `size`. */
  preset: string;
  rule: Rule;
  opening: Opening;
  fouls: FoulMode;
  size: number;
  /** The id of one of the catalog's clocks, "custom" to use `minutes` and `increment`, "days" or "none". */
  clock: string;
  minutes: number;
  increment: number;
  days: number;
  seat: 0 | 1 | null;
  rated: boolean;
  /** These three are each a level, or an engine's name. */
  level: number | string;
  blackComputer: number | string;
  whiteComputer: number | string;
  bots: boolean;
  fallback: boolean;
}

export const MIN_MINUTES = 0.5;

/** The saved values, with defaults for those that are missing or that the catalog no longer offers. */
export function completeForm(catalog: Catalog, saved: Partial<Form>): Form {
  const { defaults, limits, slow } = catalog;
  // Released pages stored an emptied field as 0.
  const within = (value: number | undefined, min: number, max: number) =>
    typeof value === "number" && value >= min && value <= max ? value : undefined;
  const offered = <T extends string>(value: T | undefined, entries: { id: string }[], ...others: string[]) =>
    value && [...entries.map(({ id }) => id), ...others].includes(value) ? value : undefined;
  return {
    fouls: defaults.fouls,
    size: defaults.size,
    seat: null,
    rated: false,
    level: 3,
    blackComputer: 6,
    whiteComputer: 7,
    bots: false,
    fallback: true,
    ...saved,
    preset: offered(saved.preset, catalog.presets, "custom") ?? defaults.preset,
    rule: offered(saved.rule, catalog.rules) ?? defaults.rule,
    opening: offered(saved.opening, catalog.openings) ?? defaults.opening,
    clock: offered(saved.clock, catalog.clocks, "custom", "none", slow ? "days" : "none") ?? defaults.clock,
    minutes: within(saved.minutes, MIN_MINUTES, limits.initial.max / 60) ?? 30,
    increment: within(saved.increment, limits.increment.min, limits.increment.max) ?? 5,
    days: (slow && (within(saved.days, slow.days.min, slow.days.max) ?? slow.default_days)) ?? 1,
  };
}

export function foulModesOf(catalog: Catalog, rule: Rule): FoulMode[] {
  return catalog.rules.find(({ id }) => id === rule)?.foul_modes ?? [];
}

/** The boards that an opening fits. */
export function sizesOf(catalog: Catalog, opening: Opening): number[] {
  return catalog.openings.find(({ id }) => id === opening)?.sizes ?? catalog.sizes;
}

/** The form with the values that its preset, its rule, its opening and a rated game force on it. */
export function constrain(catalog: Catalog, form: Form, mayBeRated: boolean): Form {
  const { defaults, rated } = catalog;
  const { rule, opening, fouls, size } = catalog.presets.find(({ id }) => id === form.preset) ?? form;
  const sizes = sizesOf(catalog, opening);
  const casual = {
    ...form,
    rule,
    opening,
    fouls: foulModesOf(catalog, rule).includes(fouls) ? fouls : defaults.fouls,
    size: sizes.find((lines) => lines >= size) ?? sizes.at(-1) ?? size,
    rated: false,
  };
  if (!form.rated || !mayBeRated) return casual;
  return {
    ...casual,
    rated: true,
    size: rated.sizes.includes(size) ? size : (rated.sizes[0] ?? size),
    seat: rated.allows_seat_choice ? form.seat : null,
    clock: rated.needs_clock && form.clock === "none" ? defaults.clock : form.clock,
  };
}

/** The clock that has this id in the catalog. Any other id means no clock. */
export function presetClock(catalog: Catalog, id: string): TimeControlOutput | null {
  const preset = catalog.clocks.find((clock) => clock.id === id);
  return preset ? { initial: preset.initial, increment: preset.increment } : null;
}

export function settingsOf(catalog: Catalog, form: Form): SettingsOutput {
  const { rule, opening, fouls, size, rated, minutes, increment, days } = form;
  const clock =
    form.clock === "custom"
      ? { initial: Math.round(minutes * 60), increment }
      : form.clock === "days"
        ? { days }
        : presetClock(catalog, form.clock);
  return { rule, opening, fouls, size, clock, rated, setup: null };
}
