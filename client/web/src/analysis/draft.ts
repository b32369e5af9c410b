import { centerOf, pointAt } from "../board/geometry";
import { stonesOf } from "../board/stones";
import type { Color, Record as GameRecord, Rule, Stone } from "../protocol.generated";
import type { Position } from "./link";
import { fileNodesOf, toMove } from "./tree";

/** A position that is being set up. `placed` keeps stones beyond a smaller board, in case it grows again. */
export interface Draft {
  rule: Rule;
  size: number;
  placed: Stone[];
  first: Color;
  isChanged?: boolean;
}

export function draftOf({ rule, size, setup }: Position): Draft {
  const placed = stonesOf(setup.moves, setup).map(({ point, color }) => ({ point, color }));
  return { rule, size, placed, first: toMove(setup) };
}

export function stonesOnBoard({ placed, size }: Draft): Stone[] {
  return placed.filter(({ point }) => pointAt(centerOf(point, size).cx, centerOf(point, size).cy, size));
}

export function recordOf(draft: Draft): GameRecord {
  const { rule, size, first } = draft;
  const of = (color: Color) => stonesOnBoard(draft).flatMap((at) => (at.color === color ? at.point : []));
  return { rule, size, nodes: fileNodesOf({ black: of("black"), white: of("white"), first, moves: [] }) };
}
