import type { MeasureComparison } from "../protocol.generated";

export type Measure = MeasureComparison["measure"];

export const MEASURES: Measure[] = ["agreement", "loss", "time_spread"];

export const figure = (measure: Measure, value: number | null) =>
  value === null ? "–" : `${(100 * value).toFixed(measure === "loss" ? 1 : 0)}%`;
