import type { Color, Node as FileNode, SetupOutput as Setup } from "../protocol.generated";

/** A node of a record, linked to its neighbors. The first child is the main line. */
export interface TreeNode extends Omit<FileNode, "parent"> {
  parent?: TreeNode;
  children: TreeNode[];
  /** The game ended here, so every child is a variation. A file shows that by an empty first child. */
  isEnd?: boolean;
}

export const opposite = (color: Color): Color => (color === "black" ? "white" : "black");

export function buildTree(fileNodes: FileNode[] = []): TreeNode {
  const nodes: TreeNode[] = [];
  for (const { parent: index, ...fields } of fileNodes) {
    const node = { ...fields, parent: nodes[index ?? -1], children: [] };
    node.parent?.children.push(node);
    nodes.push(node);
  }
  for (const node of nodes) {
    if (node.children.length < 2 || !isEmpty(node.children[0] as TreeNode)) continue;
    node.children.shift();
    node.isEnd = true;
  }
  return nodes[0] ?? { children: [] };
}

const isEmpty = (node: TreeNode) =>
  node.children.length === 0 && Object.keys(node).every((key) => key === "parent" || key === "children");

export function flattenTree(root: TreeNode): FileNode[] {
  const fileNodes: FileNode[] = [];
  const waiting: [TreeNode, number | null][] = [[root, null]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [{ children, isEnd, ...fields }, parent] = next;
    const index = fileNodes.push({ ...fields, parent }) - 1;
    if (isEnd && children.length > 0) fileNodes.push({ parent: index });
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
  while (end.children[0] && !end.isEnd) end = end.children[0];
  return end;
}

/** Whether there is more than one way on from a node, counting the game's end as one. */
export const isFork = ({ children, isEnd }: TreeNode) => children.length > (isEnd ? 0 : 1);

const moveOf = (node: TreeNode) => node.color && (node.point ?? "pass");

/**
 * The way to a node, as text that can be stored. Its steps are moves, so that it still leads there when the
 * game has gone on since. A step that no move identifies is the child's index.
 */
export function addressOf(last: TreeNode): string {
  const steps = pathTo(last).flatMap((node) => {
    const siblings = node.parent?.children;
    if (!siblings) return [];
    const move = moveOf(node);
    return move && siblings.find((each) => moveOf(each) === move) === node ? move : siblings.indexOf(node);
  });
  return steps.join(" ");
}

/** The node at an address. `grow` may supply a move that the tree lacks. */
export function nodeAt(
  root: TreeNode,
  address: string,
  grow?: (parent: TreeNode, move: string) => TreeNode,
): TreeNode | undefined {
  let node: TreeNode | undefined = root;
  for (const step of address.split(" ").filter(Boolean)) {
    if (!node) break;
    const parent: TreeNode = node;
    node = /^\d/.test(step)
      ? parent.children[Number(step)]
      : (parent.children.find((child) => moveOf(child) === step) ?? grow?.(parent, step));
  }
  return node;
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
