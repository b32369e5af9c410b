import { computed, signal } from "@preact/signals";
import type { Color, Record as GameRecord } from "../protocol.generated";
import type { Position } from "./link";
import { endOf, flatten, grow, nodesOf, pathTo, type Step, setupAt, toMove } from "./tree";

/** One game on the analysis board: its tree of variations, and where in it the user is. */
export class Study {
  readonly root: Step;
  readonly about;
  /** Whether moves have been added that no file holds. */
  isUnsaved = false;
  // A new object after every change, since the tree is changed in place.
  private readonly place;

  constructor({ nodes, ...about }: GameRecord) {
    this.root = grow(nodes);
    this.about = signal(about);
    // A lone game opens at its end. A tree of variations is read from its start.
    const end = endOf(this.root);
    const isOneLine = pathTo(end).length === (nodes?.length ?? 1);
    this.place = signal({ at: isOneLine ? end : this.root, end });
  }

  get current(): Step {
    return this.place.value.at;
  }

  /** The line being looked at, from the root to its end. Stepping back keeps it. */
  readonly line = computed(() => pathTo(this.place.value.end));
  readonly position = computed(() => this.positionAt(this.current));

  positionAt(step: Step): Position {
    const { rule, size = 15 } = this.about.value;
    return { rule: rule ?? "freestyle", size, setup: setupAt(step) };
  }

  get record(): GameRecord {
    return { ...this.about.value, nodes: flatten(this.root) };
  }

  goTo(at: Step): void {
    this.place.value = { at, end: this.line.value.includes(at) ? this.place.value.end : endOf(at) };
  }

  goToIndex(index: number): void {
    const step = this.line.value[index];
    if (step) this.goTo(step);
  }

  /** Follow these moves, branching where the tree does not have them, and stop after the first. */
  play(...points: (string | null)[]): void {
    const steps = [this.current];
    for (const point of points) {
      const parent = steps.at(-1) as Step;
      const color = toMove(setupAt(parent));
      let child = parent.children.find((old) => old.color === color && (old.point ?? null) === point);
      if (!child) {
        this.isUnsaved = true;
        child = { parent, color, point, children: [] };
        if (parent.children.push(child) === 1 && endOf(this.root) === child) this.forgetResult();
      }
      steps.push(child);
    }
    this.place.value = { at: steps[1] ?? this.current, end: endOf(steps.at(-1) as Step) };
  }

  get isOnMainLine(): boolean {
    return pathTo(this.current).every((step) => (step.parent?.children[0] ?? step) === step);
  }

  promote(): void {
    for (const step of this.line.value) step.parent?.children.sort((a, b) => +(b === step) - +(a === step));
    this.forgetResult();
    this.goTo(this.current);
  }

  /** Remove the current move, and all that follows it. */
  prune(): void {
    const { current } = this;
    if (!current.parent) return;
    if (this.isOnMainLine) this.forgetResult();
    current.parent.children = current.parent.children.filter((child) => child !== current);
    this.place.value = { at: current.parent, end: endOf(current.parent) };
  }

  // The result belonged to the main line as it was.
  private forgetResult(): void {
    this.about.value = { ...this.about.value, winner: null, reason: null, rated: false };
  }
}

export function studyOf(
  rule: Position["rule"],
  size: number,
  stones: Map<string, Color>,
  first: Color,
): Study {
  const of = (color: Color) => [...stones.keys()].filter((point) => stones.get(point) === color);
  return new Study({
    rule,
    size,
    nodes: nodesOf({ black: of("black"), white: of("white"), first, moves: [] }),
  });
}
