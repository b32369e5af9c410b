import type {
  ChapterView,
  CommentEdit,
  LabelEdit,
  MarkEdit,
  PlayEdit,
  PromoteEdit,
  ReorderEdit,
  VersionedEdit,
} from "../protocol.generated";
import type { Place } from "./address";

/** What an edit does, wherever it is made. */
export type Change =
  PlayEdit | CommentEdit | LabelEdit | MarkEdit | PromoteEdit | ReorderEdit | VersionedEdit;
export type Edit = Change & Place & { id: string; depth: number };

/** What a study says of one position. */
export type Notes = Pick<ChapterView, "comment" | "labels" | "marks" | "continuations" | "transpositions">;

export const NO_NOTES: Notes = { comment: "", labels: [], marks: [], continuations: [], transpositions: [] };

export const placeOf = ({ path, depth, symmetry }: Edit): Place => ({ path: path.slice(0, depth), symmetry });

// `crypto.randomUUID` is missing on plain http.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const isSameText = (a: string, b: string) => a.replace(/\s/g, "") === b.replace(/\s/g, "");

/** The notes as they will be once the server has made an edit at their position. */
export function withEdit(notes: Notes, edit: Edit): Notes {
  if (edit.op === "comment") return { ...notes, comment: edit.text };
  if (edit.op === "label") {
    const { point, text } = edit;
    const others = notes.labels.filter((label) => label.point !== point);
    return { ...notes, labels: text ? [...others, { point, text }] : others };
  }
  if (edit.op === "mark") {
    const { point, shape } = edit;
    const others = notes.marks.filter((mark) => mark.point !== point);
    return { ...notes, marks: shape ? [...others, { point, shape }] : others };
  }
  return notes;
}

/** The first letter that no label has, or the first such number after Z. */
export function nextLetter({ labels }: Notes): string {
  const taken = new Set(labels.map(({ text }) => text));
  for (let index = 0; ; index++) {
    const text = index < 26 ? String.fromCharCode(65 + index) : String(index - 25);
    if (!taken.has(text)) return text;
  }
}
