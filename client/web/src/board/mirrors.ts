import type { Stone } from "../protocol.generated";
import { centerOf, pointAt } from "./geometry";

/** The other points that a rotation or reflection which leaves the stones as they are takes `point` to. */
export function mirrorImages(point: string, stones: Stone[], size: number): string[] {
  const colors = new Map<string | undefined, string>(stones.map((stone) => [stone.point, stone.color]));
  const images = new Set<string>();
  for (let flags = 1; flags < 8; flags++) {
    const move = (from: string) => {
      const { cx, cy } = centerOf(from, size);
      const [x, y] = flags & 1 ? [cy, cx] : [cx, cy];
      return pointAt(flags & 2 ? size - 1 - x : x, flags & 4 ? size - 1 - y : y, size);
    };
    const image = move(point);
    if (image && image !== point && stones.every((stone) => colors.get(move(stone.point)) === stone.color))
      images.add(image);
  }
  return [...images];
}
