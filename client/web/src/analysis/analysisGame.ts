import { batch, computed, signal } from "@preact/signals";
import type { Record as GameRecord, Rule } from "../protocol.generated";
import { IMPLIED, type Position } from "./link";
import {
  addressOf,
  buildTree,
  endOf,
  flattenTree,
  isFork,
  nodeAt,
  pathTo,
  setupAt,
  type TreeNode,
  toMove,
} from "./tree";

/** A change to a game. Browsers store these, so keep reading each kind as it is. `at` is a node's address. */
export type Edit =
  | { kind: "play"; at: string; points: (string | null)[] }
  | { kind: "promote" | "delete"; at: string }
  | { kind: "rule"; rule: Rule };

/** The addresses of the node on the board, of the end of its line, and of the end of the reviewed line. */
export interface Place {
  at: string;
  end: string;
  reviewed?: string;
}

interface Options {
  edits?: Edit[];
  place?: Place;
  /** The game is still being played, so a move added at its end is not part of it. */
  isLive?: boolean;
  onEdit?(edit: Edit): void;
}

/** One game on the analysis board: its tree of variations, and where in it the user is. */
export class AnalysisGame {
  readonly root: TreeNode;
  readonly info;
  /** The last node of the line that is under review. */
  readonly reviewed = signal<TreeNode | undefined>(undefined);
  // The tree is changed in place, so this signal gets a new object after every change to trigger rendering.
  private readonly cursor;
  private readonly asOpened;

  constructor(
    { nodes, ...info }: GameRecord,
    private readonly options: Options = {},
  ) {
    const { edits = [], place } = options;
    this.root = buildTree(nodes);
    this.asOpened = info;
    this.info = signal(info);
    // A game with no variations opens at its last move, and one with variations at its start.
    const isOneLine = pathTo(endOf(this.root)).every((node) => node.isEnd || !isFork(node));
    for (const edit of edits) this.apply(edit);

    const find = (address?: string) => (address === undefined ? undefined : nodeAt(this.root, address));
    const node = find(place?.at) ?? (isOneLine ? endOf(this.root) : this.root);
    const end = find(place?.end);
    this.cursor = signal({ node, end: endOf(end && pathTo(end).includes(node) ? end : node) });
    this.reviewed.value = find(place?.reviewed);
  }

  get current(): TreeNode {
    return this.cursor.value.node;
  }

  /** The current line, from the root to its end. Stepping back along it does not shorten it. */
  readonly line = computed(() => pathTo(this.cursor.value.end));
  readonly position = computed(() => this.positionAt(this.current));

  get place(): Place {
    const { node, end } = this.cursor.value;
    const reviewed = this.reviewed.value;
    return { at: addressOf(node), end: addressOf(end), reviewed: reviewed && addressOf(reviewed) };
  }

  positionAt(node: TreeNode): Position {
    const { rule, size = IMPLIED.size } = this.info.value;
    return { rule: rule ?? IMPLIED.rule, size, setup: setupAt(node) };
  }

  get record(): GameRecord {
    return { ...this.info.value, nodes: flattenTree(this.root) };
  }

  /** The record of one line. It has the result only if it is the game itself. */
  recordUpTo(last: TreeNode): GameRecord {
    const nodes = pathTo(last).map(({ children: _, isEnd: __, ...node }, index) => ({
      ...node,
      parent: index ? index - 1 : null,
    }));
    const result = last === endOf(this.root) ? {} : { winner: null, reason: null };
    return { ...this.info.value, ...result, nodes };
  }

  /** Where a format without variations stops: at the end of the current line, or of the game if sooner. */
  get lastToSave(): TreeNode {
    const end = endOf(this.root);
    return this.line.value.includes(end) ? end : this.cursor.value.end;
  }

  get hasResult(): boolean {
    return !!(this.info.value.winner || this.info.value.reason);
  }

  get isOnMainLine(): boolean {
    return this.isMain(this.current);
  }

  goTo(node: TreeNode): void {
    this.cursor.value = { node, end: this.line.value.includes(node) ? this.cursor.value.end : endOf(node) };
  }

  /** Go to where the game itself had had this many moves since stones were last set up. */
  goToPly(ply: number): void {
    const end = endOf(this.root);
    const node = pathTo(end).findLast((each) => setupAt(each).moves.length === ply);
    if (node) this.cursor.value = { node, end };
  }

  goToIndex(index: number): void {
    const node = this.line.value[index];
    if (node) this.goTo(node);
  }

  /** Follow these moves, branching where the tree does not have them, and stop after the first. */
  play(...points: (string | null)[]): void {
    const from = this.current;
    const follow = () =>
      points.reduce<TreeNode | undefined>((node, point) => node && childOf(node, point), from);
    batch(() => {
      if (!follow()) this.edit({ kind: "play", at: addressOf(from), points });
      const last = follow() as TreeNode;
      this.cursor.value = { node: pathTo(last)[pathTo(from).length] ?? from, end: endOf(last) };
    });
  }

  /** Make the current line the game. */
  promote(): void {
    batch(() => {
      this.edit({ kind: "promote", at: addressOf(this.cursor.value.end) });
      this.goTo(this.current);
    });
  }

  /** Remove the current move, and all that follows it. */
  deleteCurrent(): void {
    const { current } = this;
    const { parent } = current;
    if (!parent) return;
    batch(() => {
      if (pathTo(this.reviewed.value ?? this.root).includes(current)) this.reviewed.value = undefined;
      this.edit({ kind: "delete", at: addressOf(current) });
      this.cursor.value = { node: parent, end: endOf(parent) };
    });
  }

  /** Review the game itself, whichever line and rule the board was left on. */
  reviewAsPlayed(): void {
    const { rule } = this.asOpened;
    if (rule && rule !== this.info.peek().rule) this.setRule(rule);
    this.reviewed.value = endOf(this.root);
  }

  setRule(rule: Rule): void {
    batch(() => this.edit({ kind: "rule", rule }));
  }

  private edit(edit: Edit): void {
    this.apply(edit);
    this.options.onEdit?.(edit);
  }

  private apply(edit: Edit): void {
    if (edit.kind === "rule") {
      const fouls = edit.rule === this.asOpened.rule ? this.asOpened.fouls : undefined;
      this.info.value = { ...this.info.peek(), rule: edit.rule, foreign_rule: "", fouls };
      return;
    }
    // The players of a live game may have taken back moves that the analysis starts from.
    const grow = (parent: TreeNode, move: string) => this.grow(parent, move === "pass" ? null : move);
    const node = nodeAt(this.root, edit.at, edit.kind === "play" ? grow : undefined);
    if (!node) return;
    if (edit.kind === "play") {
      edit.points.reduce((parent, point) => childOf(parent, point) ?? this.grow(parent, point), node);
    } else if (edit.kind === "promote") {
      this.forgetResult();
      for (const step of pathTo(node)) step.parent?.children.sort((a, b) => +(b === step) - +(a === step));
    } else if (node.parent) {
      if (this.isMain(node)) this.forgetResult();
      node.parent.children = node.parent.children.filter((child) => child !== node);
    }
  }

  private grow(parent: TreeNode, point: string | null): TreeNode {
    const { winner, reason } = this.info.peek();
    if ((winner || reason || this.options.isLive) && parent === endOf(this.root)) parent.isEnd = true;
    const child = { parent, color: toMove(setupAt(parent)), point, children: [] };
    parent.children.push(child);
    return child;
  }

  private isMain(node: TreeNode): boolean {
    return pathTo(endOf(this.root)).includes(node);
  }

  // The recorded result no longer applies once the main line has changed.
  private forgetResult(): void {
    delete endOf(this.root).isEnd;
    this.info.value = { ...this.info.peek(), winner: null, reason: null, rated: false };
  }
}

/** The edits that can be made again on a later state of a running game, without changing the game itself. */
export function editsBeside({ nodes }: GameRecord, edits: Edit[]): Edit[] {
  const root = buildTree(nodes);
  return edits.filter((edit) => (edit.kind === "delete" ? !nodeAt(root, edit.at) : edit.kind !== "promote"));
}

function childOf(parent: TreeNode, point: string | null): TreeNode | undefined {
  const color = toMove(setupAt(parent));
  return parent.children.find((child) => child.color === color && (child.point ?? null) === point);
}
