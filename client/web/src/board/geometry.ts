// The drawing has one unit per line, with the origin at the top left intersection.

const A = "a".charCodeAt(0);

export const columnName = (x: number) => String.fromCharCode(A + x);

export function centerOf(point: string, size: number): { cx: number; cy: number } {
  return { cx: point.charCodeAt(0) - A, cy: size - Number(point.slice(1)) };
}

export function pointAt(x: number, y: number, size: number): string | undefined {
  return x >= 0 && y >= 0 && x < size && y < size ? `${columnName(x)}${size - y}` : undefined;
}

export function starPoints(size: number): [number, number][] {
  const near = size >= 13 ? 3 : 2;
  const sides = size >= 9 ? [near, size - 1 - near] : [];
  const corners = sides.flatMap((x) => sides.map((y): [number, number] => [x, y]));
  return size % 2 ? [...corners, [(size - 1) / 2, (size - 1) / 2]] : corners;
}

/** The room around the outermost lines. */
export const marginOf = (coordinates?: boolean) => (coordinates ? 1.1 : 0.7);
