import { batch, signal } from "@preact/signals";
import { retryDelay } from "../net/backoff";
import { Failure, failedWith, isPassing } from "../net/failure";
import type { ChapterPath, ChapterView } from "../protocol.generated";
import { isSamePlace, keyOf, type Place } from "./address";
import type { Cursor } from "./cursor";
import type { Edit } from "./edits";
import type { Outbox } from "./outbox";

export interface ChapterServer {
  view(path: ChapterPath): Promise<ChapterView>;
  edit(edit: Edit): Promise<ChapterView>;
}

/** A comment is sent once the typing has paused this long. */
export const TYPING_PAUSE = 700;
/** Between two views, so that a key that is held down does not ask for every position that it passes. */
const VIEW_PAUSE = 60;
const MOST_VIEWS = 200;

const placeShown = ({ line, depth, symmetry }: ChapterView): Place => ({
  path: line.slice(1, depth + 1).map(({ step }) => step),
  symmetry,
});

/**
 * Keeps a cursor and an outbox in step with the server. It makes one request at a time, edits first, so an
 * answer never overtakes another.
 */
export class ChapterSync {
  /** The latest answer, which has the chapter's version and what can be undone. */
  readonly latest = signal<ChapterView | undefined>(undefined);
  /** Why the last request failed, until one succeeds. */
  readonly trouble = signal<unknown>(undefined);
  // A view of an earlier version is still shown until its successor arrives.
  private readonly views = signal(new Map<string, ChapterView>());
  private fresh = new Set<string>();
  private isLineFresh = false;
  /** The server sends a long line in parts. */
  private goesOn = false;
  private announced = 0;
  private doubts = 0;
  private isBusy = false;
  private isClosed = false;
  private failures = 0;
  private pause?: ReturnType<typeof setTimeout>;
  private typing?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly server: ChapterServer,
    private readonly cursor: Cursor,
    private readonly outbox: Outbox,
    private readonly onRefused: (error: unknown) => void,
  ) {}

  viewAt(place: Place): ChapterView | undefined {
    return this.views.value.get(keyOf(place));
  }

  isFresh(place: Place): boolean {
    return this.fresh.has(keyOf(place)) && this.announced <= (this.latest.peek()?.version ?? 0);
  }

  /** The cursor has left the line that the server described. */
  doubtLine(): void {
    this.isLineFresh = false;
    this.wake();
  }

  /** The chapter has reached `version`. Without one, it may have changed in any way. */
  heard(version?: number): void {
    if (version === undefined) {
      this.fresh = new Set();
      this.doubts++;
    }
    this.announced = Math.max(this.announced, version ?? 0);
    this.wake();
  }

  /** Hold the last edit back while its text is being typed. */
  holdForTyping(): void {
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.flush(), TYPING_PAUSE);
  }

  flush(): void {
    clearTimeout(this.typing);
    this.typing = undefined;
    this.wake();
  }

  /** What is unsaved is still sent. */
  close(): void {
    this.isClosed = true;
    this.flush();
  }

  wake(): void {
    if (this.isBusy) return;
    const [edit, ...later] = this.outbox.waiting;
    const isHeld = this.typing !== undefined && later.length === 0;
    if (edit && !isHeld) this.run(() => this.send(edit), 0);
    else if (!this.isClosed && this.pause === undefined) this.fetchWanted();
  }

  private fetchWanted(): void {
    const { cursor } = this;
    const { depth, path } = cursor.whole;
    const isWanted: [number, boolean][] = [
      [depth, !this.isLineFresh || (this.goesOn && depth === path.length) || !this.isFresh(cursor.place)],
      // The parent lists this move's alternatives, and the next position is the likeliest to be shown.
      [depth - 1, (cursor.line.peek()[depth]?.fork ?? 0) > 1 && !this.isFresh(cursor.placeAt(depth - 1))],
      [depth + 1, depth < path.length && !this.viewAt(cursor.placeAt(depth + 1))],
    ];
    const [wanted] = isWanted.find(([at, is]) => is && at >= 0) ?? [];
    if (wanted !== undefined) this.run(() => this.fetch(wanted), VIEW_PAUSE);
  }

  private async run(request: () => Promise<void>, pause: number): Promise<void> {
    this.isBusy = true;
    try {
      await request();
      this.failures = 0;
      this.trouble.value = undefined;
    } catch (error) {
      this.trouble.value = error;
      if (!isWorthRetry(error)) {
        // Asking again would get the same answer, until the user or the study does something.
        this.isBusy = false;
        if (this.outbox.waiting.length > 0) this.flush();
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, retryDelay(this.failures++)));
    }
    this.isBusy = false;
    if (pause) {
      this.pause = setTimeout(() => {
        this.pause = undefined;
        this.wake();
      }, pause);
    }
    this.wake();
  }

  private async fetch(depth: number): Promise<void> {
    const [asked, doubts] = [this.cursor.whole, this.doubts];
    const view = await this.server.view({ ...asked, depth });
    const isShown = depth === asked.depth;
    batch(() => {
      this.keep(view, doubts);
      if (isShown && this.isStillAt(asked)) this.adopt(view);
      else if (!isShown && view.depth !== depth) this.isLineFresh = false;
    });
  }

  private async send(edit: Edit): Promise<void> {
    const [before, doubts] = [this.latest.peek()?.version, this.doubts];
    this.outbox.markSent(edit);
    let view: ChapterView;
    try {
      view = await this.server.edit(edit);
    } catch (error) {
      if (isWorthRetry(error)) throw error;
      return this.refused(edit, error);
    }
    batch(() => {
      this.outbox.remove(edit);
      if (before === view.version - 1) this.outbox.advance(before);
      this.keep(view, doubts);
      const { whole, place } = this.cursor;
      const isAlongLine = whole.path.every((step, index) => view.line[index + 1]?.step === step);
      // Undoing and redoing lead the user to what they have changed.
      const leads = (edit.op === "undo" || edit.op === "redo") && this.outbox.waiting.length === 0;
      if (leads || (isSamePlace(placeShown(view), place) && isAlongLine)) this.adopt(view);
    });
  }

  private refused(edit: Edit, error: unknown): void {
    this.fresh = new Set();
    this.isLineFresh = false;
    if (edit.op === "comment") {
      this.outbox.refuse(edit, error instanceof Failure ? error.code : "internal_error");
    } else {
      this.outbox.remove(edit);
      this.onRefused(error);
    }
  }

  private isStillAt(asked: Place & { depth: number }): boolean {
    const now = this.cursor.whole;
    return now.depth === asked.depth && isSamePlace(now, asked);
  }

  private adopt(view: ChapterView): void {
    this.cursor.adopt(view);
    this.isLineFresh = true;
    this.goesOn = view.goes_on;
  }

  private keep(view: ChapterView, doubts: number): void {
    if (view.version !== this.latest.peek()?.version) {
      this.fresh = new Set();
      this.isLineFresh = false;
    }
    const key = keyOf(placeShown(view));
    // It may have been read before whatever raised the doubt.
    if (doubts === this.doubts) this.fresh.add(key);
    const others = [...this.views.peek()].filter(([other]) => other !== key).slice(1 - MOST_VIEWS);
    this.views.value = new Map([...others, [key, view]]);
    this.fresh = new Set([...this.fresh].filter((each) => this.views.peek().has(each)));
    this.latest.value = view;
  }
}

const isWorthRetry = (error: unknown) => isPassing(error) || failedWith(error, "rate_limited");
