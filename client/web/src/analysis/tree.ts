import type { Color, Node as FileNode, SetupOutput as Setup } from "../protocol.generated";

/** A node of a record, linked to its neighbors. The first child is the main line. */
export interface Step extends Omit<FileNode, "parent"> {
  parent?: Step;
  children: Step[];
}

export const opposite = (color: Color): Color => (color === "black" ? "white" : "black");

export function grow(nodes: FileNode[] = []): Step {
  const steps: Step[] = [];
  for (const { parent: index, ...node } of nodes) {
    const step = { ...node, parent: steps[index ?? -1], children: [] };
    step.parent?.children.push(step);
    steps.push(step);
  }
  return steps[0] ?? { children: [] };
}

export function flatten(root: Step): FileNode[] {
  const nodes: FileNode[] = [];
  const waiting: [Step, number | null][] = [[root, null]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [{ children, ...node }, parent] = next;
    const index = nodes.push({ ...node, parent }) - 1;
    for (const child of children.toReversed()) waiting.push([child, index]);
  }
  return nodes;
}

export function pathTo(step: Step): Step[] {
  const path = [];
  for (let at: Step | undefined = step; at; at = at.parent) path.push(at);
  return path.reverse();
}

export function endOf(step: Step): Step {
  let end = step;
  while (end.children[0]) end = end.children[0];
  return end;
}

export const toMove = ({ first, moves }: Setup) => (moves.length % 2 ? opposite(first) : first);

/** The position after a step. Whatever breaks the alternation of colors turns the moves so far into stones. */
export function setupAt(last: Step): Setup {
  const stones = new Map<string, Color>();
  let first: Color = "black";
  let moves: string[] = [];
  const next = () => (moves.length % 2 ? opposite(first) : first);
  function restart(color: Color): void {
    for (const [index, move] of moves.entries()) {
      if (move !== "pass") stones.set(move, index % 2 ? opposite(first) : first);
    }
    [first, moves] = [color, []];
  }

  for (const { black = [], white = [], cleared = [], color, point, to_move, children } of pathTo(last)) {
    if (black.length + white.length + cleared.length > 0 || (color && color !== next()))
      restart(color ?? next());
    for (const emptied of cleared) stones.delete(emptied);
    for (const stone of black) stones.set(stone, "black");
    for (const stone of white) stones.set(stone, "white");
    if (color) moves.push(point ?? "pass");
    const follows = to_move ?? (color ? undefined : children[0]?.color);
    if (follows && follows !== next()) restart(follows);
  }
  const of = (wanted: Color) => [...stones].filter(([, color]) => color === wanted).map(([point]) => point);
  return { black: of("black"), white: of("white"), first, moves };
}

/** The nodes of a record that has only this position. */
export function nodesOf({ black, white, first, moves }: Setup): FileNode[] {
  const played = moves.map((move, index) => ({
    parent: index,
    color: index % 2 ? opposite(first) : first,
    point: move === "pass" ? null : move,
  }));
  return [{ black, white, to_move: first === "white" ? first : null }, ...played];
}
