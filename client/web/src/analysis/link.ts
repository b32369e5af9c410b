import { centerOf, pointAt } from "../board/geometry";
import { RULES, SIZES } from "../lobby/savedForm";
import { Failure } from "../net/failure";
import type { Record as GameRecord, Rule, SetupOutput } from "../protocol.generated";
import { fileNodesOf } from "./tree";

export interface Position {
  rule: Rule;
  size: number;
  setup: SetupOutput;
}

export function linkTo({ rule, size, setup: { black, white, first, moves } }: Position): string {
  const parts = {
    size: size !== 15 && size,
    rule: rule !== "freestyle" && rule,
    black: black.join(""),
    white: white.join(""),
    first: first === "white" && first,
    moves: moves.join(""),
  };
  const query = Object.entries(parts).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  return `${location.origin}/analysis?${query.join("&") || "moves="}`;
}

export function recordFromLink(query: URLSearchParams): GameRecord {
  const size = Number(query.get("size") ?? 15);
  const rule = RULES.find((known) => known === (query.get("rule") ?? "freestyle"));
  const [black = [], white = [], moves = []] = ["black", "white", "moves"].map((name) =>
    [...(query.get(name) ?? "").toLowerCase().matchAll(/pass|[a-z]\d+|[^\s,]/g)].map(([word]) => word),
  );
  const points = [...black, ...white, ...moves.filter((move) => move !== "pass")];
  const isOnBoard = (point: string) => {
    const { cx, cy } = centerOf(point, size);
    return pointAt(cx, cy, size) === point;
  };
  if (!rule || !SIZES.includes(size) || !points.every(isOnBoard) || new Set(points).size < points.length) {
    throw new Failure("bad_link");
  }
  const first = query.get("first") === "white" ? "white" : "black";
  return { size, rule, nodes: fileNodesOf({ black, white, first, moves }) };
}
