// A place in a study lives in the address, so that it outlasts a reload and can be sent to someone.

/** Steps from a chapter's root, on a board that is turned by `symmetry`. */
export interface Place {
  path: string[];
  symmetry: number;
}

export const ROOT: Place = { path: [], symmetry: 0 };

export const isSamePlace = (a: Place, b: Place) => keyOf(a) === keyOf(b);
export const keyOf = ({ path, symmetry }: Place) => `${symmetry} ${path.join(" ")}`;

export const studyPath = (id: string) => `/studies/${encodeURIComponent(id)}`;

export function placePath(study: string, chapter: string, { path, symmetry }: Place = ROOT): string {
  const query = new URLSearchParams({ chapter });
  if (path.length > 0) query.set("moves", path.join(""));
  if (symmetry) query.set("turn", String(symmetry));
  return `${studyPath(study)}?${query}`;
}

export function placeIn({ moves = "", turn = "" }: Record<string, string | undefined>): Place {
  return {
    path: moves.match(/pass|[a-z][1-9]\d?|#\d{1,9}/g) ?? [],
    symmetry: /^[0-7]$/.test(turn) ? Number(turn) : 0,
  };
}
