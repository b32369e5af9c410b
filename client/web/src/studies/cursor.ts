import { batch, computed, signal } from "@preact/signals";
import { buildTree, endOf, opposite, pathTo, setupAt, toMove } from "../analysis/tree";
import type { ChapterView, LineStep, StudyMove } from "../protocol.generated";
import type { Place } from "./address";

type Move = StudyMove & Partial<Pick<LineStep, "fork" | "place">>;

/** A step that the server has not described yet. */
function stepOf(move: Move): LineStep {
  const nothingElse = { black: [], white: [], cleared: [], to_move: null, choices: [] };
  return { ...nothingElse, alternatives: [], fork: 1, place: 0, ...move };
}

/** Where the user is in a chapter. It moves at once, and takes the server's word for the line afterwards. */
export class Cursor {
  /** From the root to the end of the line. It is empty until the server has answered. */
  readonly line = signal<LineStep[]>([]);
  readonly depth = signal(0);
  /** Moves that a reader is trying from there, which are not in the chapter. */
  readonly tried = signal<LineStep[]>([]);
  private readonly way;

  constructor(place: Place) {
    this.way = signal(place);
    this.depth.value = place.path.length;
  }

  /** The whole line, as a request names it. */
  get whole(): Place & { depth: number } {
    return { ...this.way.value, depth: this.depth.value };
  }

  placeAt(depth: number): Place {
    const { path, symmetry } = this.way.value;
    return { path: path.slice(0, depth), symmetry };
  }

  get place(): Place {
    return this.placeAt(this.depth.value);
  }

  /** The steps to the position on the board, with the root. */
  readonly played = computed(() => [...this.line.value.slice(0, this.depth.value + 1), ...this.tried.value]);

  /** The same steps as linked nodes. The next one is linked too, since it may tell who is to move. */
  readonly nodes = computed(() => {
    const played = this.played.value;
    const ahead = this.tried.value.length > 0 ? [] : this.line.value.slice(played.length, played.length + 1);
    const root = buildTree([...played, ...ahead].map((step, index) => ({ ...step, parent: index - 1 })));
    return pathTo(endOf(root)).slice(0, Math.max(1, played.length));
  });

  private readonly setupText = computed(() =>
    JSON.stringify(setupAt(this.nodes.value.at(-1) ?? buildTree())),
  );
  /** It keeps its identity while the stones stay as they are. */
  readonly setup = computed((): ReturnType<typeof setupAt> => JSON.parse(this.setupText.value));

  /** Go along the line. Moves that were tried are taken back as far as that asks. */
  goTo(wanted: number): void {
    batch(() => {
      const [depth, tried] = [this.depth.value, this.tried.value];
      const last = tried.length > 0 ? depth + tried.length : this.line.value.length - 1;
      if (wanted < 0 || wanted > last) return;
      if (tried.length > 0) this.tried.value = tried.slice(0, Math.max(0, wanted - depth));
      if (tried.length === 0 || wanted < depth) this.depth.value = wanted;
    });
  }

  /** These points or passes as moves from the position. */
  movesOf(steps: string[]): StudyMove[] {
    const color = toMove(this.setup.value);
    return steps.map((step, ply) => ({
      step,
      color: ply % 2 ? opposite(color) : color,
      point: step === "pass" ? null : step,
      commented: false,
    }));
  }

  /** Take these moves as the line from `depth`, and stop after the first. */
  branch(moves: Move[], depth = this.depth.value): void {
    const line = this.line.value;
    batch(() => {
      if (moves.some(({ step }, ply) => line[depth + 1 + ply]?.step !== step))
        this.setLine([...line.slice(0, depth + 1), ...moves.map(stepOf)], this.way.value.symmetry);
      this.depth.value = depth + 1;
      this.tried.value = [];
    });
  }

  /** End the line at `depth`, and go there. */
  cutAt(depth: number): void {
    batch(() => {
      this.setLine(this.line.value.slice(0, depth + 1), this.way.value.symmetry);
      this.depth.value = depth;
    });
  }

  try(move: StudyMove): void {
    this.tried.value = [...this.tried.value, stepOf(move)];
  }

  adopt({ line, depth, symmetry }: ChapterView): void {
    batch(() => {
      if (depth !== this.depth.value || symmetry !== this.way.value.symmetry) this.tried.value = [];
      this.setLine(line, symmetry);
      this.depth.value = depth;
    });
  }

  /** Go to a place that is not on the line. Nothing can be drawn until the server has described it. */
  jump(place: Place): void {
    batch(() => {
      this.way.value = place;
      this.depth.value = place.path.length;
      this.line.value = [];
      this.tried.value = [];
    });
  }

  private setLine(line: LineStep[], symmetry: number): void {
    this.line.value = line;
    this.way.value = { path: line.slice(1).map(({ step }) => step), symmetry };
  }
}
