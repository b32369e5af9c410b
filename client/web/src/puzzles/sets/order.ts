/** `ids` with `id` at the place `to`, counted from 0. */
export function moved(ids: number[], id: number, to: number): number[] {
  const others = ids.filter((other) => other !== id);
  return [...others.slice(0, to), id, ...others.slice(to)];
}

/** Those that `ids` does not name come last, as they were. */
export function inOrder<T extends { id: number }>(entries: T[], ids: number[]): T[] {
  const places = new Map(ids.map((id, place) => [id, place]));
  const placeOf = ({ id }: T) => places.get(id) ?? ids.length;
  return [...entries].sort((a, b) => placeOf(a) - placeOf(b));
}
