// How much fits on a screen that nobody scrolls.

export interface Room {
  width: number;
  height: number;
}

/** The page that shows at this turn. Pages are of nearly equal length, so that the last is no stub. */
export function pageOf<T>(items: T[], most: number, turn: number) {
  const pages = Math.max(1, Math.ceil(items.length / Math.max(1, most)));
  const length = Math.ceil(items.length / pages);
  const page = turn % pages;
  return { items: items.slice(page * length, (page + 1) * length), length, page: page + 1, pages };
}

/** A tile is a square board with `caption` more height for its words. Tiles are `gap` apart. */
export interface Tile {
  caption: number;
  gap: number;
}

export function tilesThatFit({ width, height }: Room, { caption, gap }: Tile, side: number): number {
  return Math.floor((width + gap) / (side + gap)) * Math.floor((height + gap) / (side + caption + gap));
}

/** The columns that make this many tiles largest, and the side of a board then. */
export function largestGrid({ width, height }: Room, { caption, gap }: Tile, count: number) {
  let best = { columns: 1, side: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const side = Math.floor(Math.min((width + gap) / columns - gap, (height + gap) / rows - gap - caption));
    if (side > best.side) best = { columns, side };
  }
  return best;
}
