// What to say about a class list that has been read, and what to offer.

import type { ListPreview, Phrase } from "../../protocol.generated";
import type { ListOptions } from "../api";

export interface Problem extends Phrase {
  rows: Phrase["values"][string][];
}

/** Rows that are wrong in the same way are named together. */
export function gathered(problems: Phrase[]): Problem[] {
  const kinds = new Map<string, Problem>();
  for (const { key, values: all } of problems) {
    const { row, ...values } = all;
    const kind = JSON.stringify([key, values]);
    const problem = kinds.get(kind) ?? { key, values, rows: [] };
    if (row !== undefined) problem.rows.push(row);
    kinds.set(kind, problem);
  }
  return [...kinds.values()];
}

export interface Answer {
  label: "looksRight" | "areReal" | "arePublic" | "columnsRight" | "columnsSwapped";
  options: ListOptions;
}

/** The likely answers to the first thing that is open. Names alone may always be real ones. */
export function answersTo({ items, problems, encoding }: ListPreview, given: ListOptions): Answer[] {
  const asks = (wanted: string) => problems.some(({ key }) => key === wanted);
  const columns = (label: Answer["label"], columns: string) => ({ label, options: { columns } });
  const areReal = columns("areReal", "real_name");
  if (asks("which_encoding")) return [{ label: "looksRight", options: { encoding: encoding ?? "" } }];
  if (asks("no_name_column")) return [areReal];
  if (given.columns || items.length === 0 || asks("which_separator")) return [];
  if (items.every(({ real_name }) => !real_name))
    return asks("which_columns") ? [areReal, columns("arePublic", "name")] : [areReal];
  return asks("which_columns")
    ? [columns("columnsRight", "name,real_name"), columns("columnsSwapped", "real_name,name")]
    : [];
}
