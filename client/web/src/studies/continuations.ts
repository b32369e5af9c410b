import type { Color, Continuation } from "../protocol.generated";
import { isSamePlace, type Place } from "./address";
import { type Edit, placeOf } from "./edits";

/** The known move that `step` plays. A mirror image counts, unless the chapter has that one too. */
export function findMove<Move extends Pick<Continuation, "step" | "twins">>(moves: Move[], step: string) {
  return moves.find((move) => move.step === step) ?? moves.find(({ twins }) => twins.includes(step));
}

function withFirst(moves: Continuation[], steps: string[]): Continuation[] {
  return [...new Set([...steps.flatMap((step) => findMove(moves, step) ?? []), ...moves])];
}

/** The next moves of `color` at a place, as they will be once the server has made an edit. */
export function movesAfter(
  moves: Continuation[],
  edit: Edit,
  at: Place,
  color: Color | null,
): Continuation[] {
  const line = [...placeOf(edit).path, ...(edit.op === "play" ? edit.moves : [])];
  const depth = at.path.length;
  if (!isSamePlace({ path: line.slice(0, depth), symmetry: edit.symmetry }, at)) return moves;
  const step = line[depth];
  if (!step) return edit.op === "reorder" ? withFirst(moves, edit.steps) : moves;
  const known = findMove(moves, step);
  if (edit.op === "promote") return withFirst(moves, [step]);
  if (edit.op === "delete" && depth === edit.depth - 1) return moves.filter((move) => move !== known);
  if (edit.op !== "play" || depth < edit.depth || known) return moves;
  const point = step === "pass" ? null : step;
  return [...moves, { step, point, color, commented: false, twins: [], transposed: false }];
}
