import { centerOf, pointAt } from "../board/geometry";
import { Failure } from "../net/failure";
import type { Record as GameRecord, Rule, SetupOutput } from "../protocol.generated";
import type { Catalog } from "../state/catalog";
import { fileNodesOf } from "./tree";

export interface Position {
  rule: Rule;
  size: number;
  setup: SetupOutput;
}

/**
 * What a link or a record means when it leaves these out. They belong to those formats, not to the catalog,
 * because an old link must show the same position whatever a server's default game is.
 */
export const IMPLIED = { rule: "freestyle", size: 15, clock: { initial: 600, increment: 0 } } as const;

export function linkTo({ rule, size, setup: { black, white, first, moves } }: Position): string {
  const parts = {
    size: size !== IMPLIED.size && size,
    rule: rule !== IMPLIED.rule && rule,
    black: black.join(""),
    white: white.join(""),
    first: first === "white" && first,
    moves: moves.join(""),
  };
  const query = Object.entries(parts).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  return `${location.origin}/analysis?${query.join("&") || "moves="}`;
}

export function recordFromLink(catalog: Catalog, query: URLSearchParams): GameRecord {
  const size = Number(query.get("size") ?? IMPLIED.size);
  const rule = catalog.rules.find(({ id }) => id === (query.get("rule") ?? IMPLIED.rule))?.id;
  const [black = [], white = [], moves = []] = ["black", "white", "moves"].map((name) =>
    [...(query.get(name) ?? "").toLowerCase().matchAll(/pass|[a-z]\d+|[^\s,]/g)].map(([word]) => word),
  );
  const points = [...black, ...white, ...moves.filter((move) => move !== "pass")];
  const isOnBoard = (point: string) => {
    const { cx, cy } = centerOf(point, size);
    return pointAt(cx, cy, size) === point;
  };
  if (
    !rule ||
    !catalog.sizes.includes(size) ||
    !points.every(isOnBoard) ||
    new Set(points).size < points.length
  ) {
    throw new Failure("bad_link");
  }
  const first = query.get("first") === "white" ? "white" : "black";
  return { size, rule, nodes: fileNodesOf({ black, white, first, moves }) };
}
