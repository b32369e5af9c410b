import { computed, signal } from "@preact/signals";
import type { Color, Record as GameRecord } from "../protocol.generated";
import { IMPLIED, type Position } from "./link";
import { buildTree, endOf, fileNodesOf, flattenTree, pathTo, setupAt, type TreeNode, toMove } from "./tree";

/** One game on the analysis board: its tree of variations, and where in it the user is. */
export class AnalysisGame {
  readonly root: TreeNode;
  readonly info;
  /** Whether moves have been added that no file holds. */
  isUnsaved = false;
  // The tree is changed in place, so this signal gets a new object after every change to trigger rendering.
  private readonly cursor;

  constructor({ nodes, ...info }: GameRecord) {
    this.root = buildTree(nodes);
    this.info = signal(info);
    // A game with no variations opens at its last move, and one with variations at its start.
    const end = endOf(this.root);
    const isOneLine = pathTo(end).length === (nodes?.length ?? 1);
    this.cursor = signal({ node: isOneLine ? end : this.root, end });
  }

  get current(): TreeNode {
    return this.cursor.value.node;
  }

  /** The current line, from the root to its end. Stepping back along it does not shorten it. */
  readonly line = computed(() => pathTo(this.cursor.value.end));
  readonly position = computed(() => this.positionAt(this.current));

  positionAt(node: TreeNode): Position {
    const { rule, size = IMPLIED.size } = this.info.value;
    return { rule: rule ?? IMPLIED.rule, size, setup: setupAt(node) };
  }

  get record(): GameRecord {
    return { ...this.info.value, nodes: flattenTree(this.root) };
  }

  goTo(node: TreeNode): void {
    this.cursor.value = { node, end: this.line.value.includes(node) ? this.cursor.value.end : endOf(node) };
  }

  goToIndex(index: number): void {
    const node = this.line.value[index];
    if (node) this.goTo(node);
  }

  /** Follow these moves, branching where the tree does not have them, and stop after the first. */
  play(...points: (string | null)[]): void {
    const nodes = [this.current];
    for (const point of points) {
      const parent = nodes.at(-1) as TreeNode;
      const color = toMove(setupAt(parent));
      let child = parent.children.find((old) => old.color === color && (old.point ?? null) === point);
      if (!child) {
        this.isUnsaved = true;
        child = { parent, color, point, children: [] };
        if (parent.children.push(child) === 1 && endOf(this.root) === child) this.forgetResult();
      }
      nodes.push(child);
    }
    this.cursor.value = { node: nodes[1] ?? this.current, end: endOf(nodes.at(-1) as TreeNode) };
  }

  get isOnMainLine(): boolean {
    return pathTo(this.current).every((node) => (node.parent?.children[0] ?? node) === node);
  }

  promote(): void {
    for (const node of this.line.value) node.parent?.children.sort((a, b) => +(b === node) - +(a === node));
    this.forgetResult();
    this.goTo(this.current);
  }

  /** Remove the current move, and all that follows it. */
  deleteCurrent(): void {
    const { current } = this;
    if (!current.parent) return;
    if (this.isOnMainLine) this.forgetResult();
    current.parent.children = current.parent.children.filter((child) => child !== current);
    this.cursor.value = { node: current.parent, end: endOf(current.parent) };
  }

  // The recorded result no longer applies once the main line has changed.
  private forgetResult(): void {
    this.info.value = { ...this.info.value, winner: null, reason: null, rated: false };
  }
}

export function gameFromStones(
  rule: Position["rule"],
  size: number,
  stones: Map<string, Color>,
  first: Color,
): AnalysisGame {
  const of = (color: Color) => [...stones.keys()].filter((point) => stones.get(point) === color);
  return new AnalysisGame({
    rule,
    size,
    nodes: fileNodesOf({ black: of("black"), white: of("white"), first, moves: [] }),
  });
}
