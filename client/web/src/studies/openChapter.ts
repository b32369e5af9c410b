import { batch, computed, signal } from "@preact/signals";
import { toMove } from "../analysis/tree";
import type { CommentEdit, Continuation, MarkEdit, StudyMove, TransposingMove } from "../protocol.generated";
import { isSamePlace, type Place } from "./address";
import { type ChapterServer, ChapterSync } from "./chapterSync";
import { findMove, movesAfter } from "./continuations";
import { Cursor } from "./cursor";
import { type Change, type Edit, NO_NOTES, type Notes, newId, placeOf, withEdit } from "./edits";
import type { Outbox } from "./outbox";

/** A chapter on the board, and all that the user can do there. Each act shows at once and is saved after. */
export class OpenChapter {
  readonly cursor;
  readonly sync;
  /** Moves that nobody has entered in the position on the board, and that give one which the chapter has. */
  readonly transposing = signal<TransposingMove[]>([]);
  /** Where the last edit was made, if it was a comment. Typing on there is part of the same undo. */
  private typedAt?: Place;

  constructor(
    server: ChapterServer,
    readonly outbox: Outbox,
    place: Place,
    onRefused: (error: unknown) => void,
  ) {
    this.cursor = new Cursor(place);
    this.sync = new ChapterSync(server, this.cursor, outbox, onRefused);
  }

  /** Returns the function that stops. */
  start(): () => void {
    const stop = this.cursor.played.subscribe(() => queueMicrotask(() => this.sync.wake()));
    return () => {
      stop();
      this.sync.close();
    };
  }

  /** What the study says of the position on the board, with the user's unsaved edits. */
  readonly notes = computed((): Notes => {
    const { place, tried } = this.cursor;
    if (tried.value.length > 0) return NO_NOTES;
    const edits = this.outbox.items.value.map(({ edit }) => edit);
    const notes = edits
      .filter((edit) => isSamePlace(placeOf(edit), place))
      .reduce(withEdit, this.sync.viewAt(place) ?? NO_NOTES);
    return { ...notes, continuations: this.movesAt(place.path.length) };
  });

  /** The next moves at a depth of the line, with the user's unsaved edits. */
  private movesAt(depth: number): Continuation[] {
    const { line, setup } = this.cursor;
    const place = this.cursor.placeAt(depth);
    const color = line.value[depth + 1]?.color ?? toMove(setup.value);
    const saved = this.sync.viewAt(place)?.continuations ?? [];
    return this.outbox.waiting.reduce((moves, edit) => movesAfter(moves, edit, place, color), saved);
  }

  /** The move on the board and its alternatives, in order. */
  get siblings(): StudyMove[] {
    const { depth, line, tried } = this.cursor;
    const step = line.value[depth.value];
    if (!step || depth.value === 0 || tried.value.length > 0) return [];
    const all = this.movesAt(depth.value - 1);
    const own = findMove(all, step.step);
    if (own) return all.map((each) => (each === own ? step : each));
    return step.place > step.alternatives.length ? [step] : step.alternatives.toSpliced(step.place, 0, step);
  }

  /** The index of the move on the board among its `siblings`. */
  get rank(): number {
    const step = this.cursor.line.value[this.cursor.depth.value];
    return step ? this.siblings.indexOf(step) : -1;
  }

  get isOnMainLine(): boolean {
    return this.cursor.played.value.every(({ place }) => place === 0);
  }

  /** Go on from `depth` with a move, and take any `later` ones as the line ahead. */
  follow(move: StudyMove, depth = this.cursor.depth.value, later: StudyMove[] = []): void {
    const known = this.movesAt(depth);
    const own = findMove(known, move.step);
    const place = own ? known.indexOf(own) : known.length;
    this.cursor.branch([{ ...move, place, fork: Math.max(known.length, place + 1) }, ...later], depth);
    this.sync.doubtLine();
  }

  jump(place: Place): void {
    this.cursor.jump(place);
    this.sync.doubtLine();
  }

  /** Show the alternative before or after the move on the board. */
  switchBy(by: number): void {
    const sibling = this.siblings[this.rank + by];
    if (sibling) this.follow(sibling, this.cursor.depth.value - 1);
  }

  /** Go to the nearest position, back or ahead along the line, that has more than one continuation. */
  goToFork(by: -1 | 1): void {
    const line = this.cursor.line.value;
    let depth = this.cursor.depth.value + by;
    while (depth > 0 && depth < line.length - 1 && (line[depth + 1]?.fork ?? 0) < 2) depth += by;
    this.cursor.goTo(depth);
  }

  /** Play points or passes, and stop after the first. A reader's moves are only tried, unless they are known. */
  play(steps: string[], mayEdit: boolean): void {
    const { cursor } = this;
    const moves = cursor.movesOf(steps);
    const [first] = moves;
    if (!first) return;
    const isKnown = !!findMove(this.notes.value.continuations, first.step);
    const addsNothing = isKnown && moves.length === 1 && this.isSettled;
    const elsewhere = findMove(this.transposing.value, first.step);
    if (addsNothing || (!mayEdit && isKnown)) this.follow(first);
    else if (!mayEdit && elsewhere) this.jump({ path: elsewhere.path, symmetry: elsewhere.symmetry });
    else if (!mayEdit) cursor.try(first);
    else {
      this.add({ op: "play", moves: [first.step, ...steps.slice(1)] }, cursor.place);
      this.follow(first, cursor.depth.value, moves.slice(1));
    }
  }

  comment(text: string): void {
    const { place } = this.cursor;
    const continues = !!this.typedAt && isSamePlace(this.typedAt, place);
    const was = this.notes.value.comment;
    this.outbox.add({ op: "comment", text, was, continues, ...this.cursor.whole, id: newId() });
    this.typedAt = place;
    this.sync.holdForTyping();
  }

  /** Settle a refused comment: save `text` in place of the one that `was` there, or else let it go. */
  settle(refused: Edit, again?: Pick<CommentEdit, "text" | "was">): void {
    const place = placeOf(refused);
    batch(() => {
      this.outbox.remove(refused);
      if (!again) return;
      // Its moves may have been deleted meanwhile.
      const [first, ...more] = place.path;
      if (first) this.add({ op: "play", moves: [first, ...more] }, { ...place, path: [] });
      this.add({ op: "comment", ...again }, place);
    });
  }

  labelAt(point: string): string {
    return this.notes.value.labels.find((label) => label.point === point)?.text ?? "";
  }

  label(point: string, text: string, was = this.labelAt(point)): void {
    if (text !== was) this.add({ op: "label", point, text, was });
  }

  /** Put a mark on a point, or take the same mark off. */
  toggleMark(point: string, shape: MarkEdit["shape"]): void {
    const was = this.notes.value.marks.find((mark) => mark.point === point)?.shape as MarkEdit["was"];
    this.add({ op: "mark", point, shape: was === shape ? null : shape, was: was ?? null });
  }

  promote(): void {
    if (!this.isOnMainLine) this.add({ op: "promote" });
  }

  /** Move the move on the board up or down among its alternatives. */
  reorderBy(by: number): void {
    const { rank, siblings } = this;
    if (!siblings[rank + by]) return;
    const steps = siblings.map(({ step }) => step);
    steps.splice(rank + by, 0, ...steps.splice(rank, 1));
    const { whole } = this.cursor;
    const changed = steps.slice(0, Math.max(rank, rank + by) + 1);
    this.add({ op: "reorder", steps: changed }, whole, whole.depth - 1);
  }

  /** These are refused if anybody else has changed the chapter since it was shown. */
  revise(op: "delete" | "undo" | "redo"): void {
    const version = this.sync.latest.value?.version;
    if (version === undefined || !this.can(op)) return;
    const { depth } = this.cursor.whole;
    this.add({ op, version });
    // Leave the deleted move at once, so that deleting again means the one before it.
    if (op === "delete") this.cursor.cutAt(depth - 1);
  }

  can(op: "delete" | "undo" | "redo"): boolean {
    if (op === "delete") return this.cursor.depth.value > 0;
    const last = this.outbox.waiting.at(-1);
    const isComing = op === "undo" ? !!last && last.op !== "undo" : last?.op === "undo";
    return isComing || !!this.sync.latest.value?.[op];
  }

  private get isSettled(): boolean {
    return this.outbox.waiting.length === 0 && this.sync.isFresh(this.cursor.place);
  }

  private add(change: Change, at?: Place, depth = at?.path.length ?? this.cursor.depth.value): void {
    this.typedAt = undefined;
    this.outbox.add({ ...change, ...(at ?? this.cursor.whole), depth, id: newId() });
    this.sync.flush();
  }
}
