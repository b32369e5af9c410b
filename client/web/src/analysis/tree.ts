import type { Color, Node as FileNode, SetupOutput as Setup } from "../protocol.generated";

/** A node of a record, linked to its neighbors. The first child is the main line. */
export interface TreeNode extends Omit<FileNode, "parent"> {
  parent?: TreeNode;
  children: TreeNode[];
}

export const opposite = (color: Color): Color => (color === "black" ? "white" : "black");

export function buildTree(fileNodes: FileNode[] = []): TreeNode {
  const nodes: TreeNode[] = [];
  for (const { parent: index, ...fields } of fileNodes) {
    const node = { ...fields, parent: nodes[index ?? -1], children: [] };
    node.parent?.children.push(node);
    nodes.push(node);
  }
  return nodes[0] ?? { children: [] };
}

export function flattenTree(root: TreeNode): FileNode[] {
  const fileNodes: FileNode[] = [];
  const waiting: [TreeNode, number | null][] = [[root, null]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [{ children, ...fields }, parent] = next;
    const index = fileNodes.push({ ...fields, parent }) - 1;
    for (const child of children.toReversed()) waiting.push([child, index]);
  }
  return fileNodes;
}

export function pathTo(node: TreeNode): TreeNode[] {
  const path = [];
  for (let at: TreeNode | undefined = node; at; at = at.parent) path.push(at);
  return path.reverse();
}

export function endOf(node: TreeNode): TreeNode {
  let end = node;
  while (end.children[0]) end = end.children[0];
  return end;
}

/** A node's move number. Nodes that only set up stones are not counted. */
export const numberIn = (line: TreeNode[], node: TreeNode) =>
  line.slice(0, line.indexOf(node) + 1).filter(({ color }) => color).length;

export const toMove = ({ first, moves }: Setup) => (moves.length % 2 ? opposite(first) : first);

/** The position after a node. Where colors stop alternating, the moves before that become setup stones. */
export function setupAt(last: TreeNode): Setup {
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
export function fileNodesOf({ black, white, first, moves }: Setup): FileNode[] {
  const played = moves.map((move, index) => ({
    parent: index,
    color: index % 2 ? opposite(first) : first,
    point: move === "pass" ? null : move,
  }));
  return [{ black, white, to_move: first === "white" ? first : null }, ...played];
}
