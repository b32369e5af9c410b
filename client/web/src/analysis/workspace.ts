import { batch, computed, signal } from "@preact/signals";
import type { Record as GameRecord } from "../protocol.generated";
import { AnalysisGame, type Edit } from "./analysisGame";
import type { Contents, Entry } from "./shelf";

/** What is on the analysis board: the games as they were opened, and all that the user has done to them. */
export class Workspace {
  readonly index;
  readonly draft;
  /** Whether there are changes that no file holds. */
  readonly isUnsaved;
  private readonly edits;
  private readonly opened = new Map<number, AnalysisGame>();

  constructor(
    readonly origin: Entry,
    readonly contents: Contents,
  ) {
    this.index = signal(origin.index ?? 0);
    this.draft = signal(origin.draft);
    this.isUnsaved = signal(!!origin.isUnsaved);
    this.edits = signal(origin.edits ?? {});
    this.gameAt(this.index.peek());
  }

  readonly game = computed(() => this.gameAt(this.index.value));

  /** All that is needed, besides the contents, to bring this workspace back. */
  get entry(): Entry {
    return {
      ...this.origin,
      index: this.index.value,
      draft: this.draft.value,
      isUnsaved: this.isUnsaved.value,
      edits: this.edits.value,
      place: this.game.value.place,
    };
  }

  /** Every game, with its changes. */
  get records(): GameRecord[] {
    const edits = this.edits.value;
    return this.contents.games.map((record, index) => (edits[index] ? this.gameAt(index).record : record));
  }

  pick(index: number): void {
    this.gameAt(index);
    this.index.value = index;
  }

  /** Make a file of every game. Changes that were made while it was being written are still unsaved. */
  async save<File>(write: (games: GameRecord[]) => Promise<File>): Promise<File> {
    const edits = this.edits.value;
    const file = await write(this.records);
    if (edits === this.edits.value) this.isUnsaved.value = false;
    return file;
  }

  private gameAt(index: number): AnalysisGame {
    const game =
      this.opened.get(index) ??
      new AnalysisGame(this.contents.games[index] ?? {}, {
        edits: this.edits.peek()[index],
        place: index === (this.origin.index ?? 0) ? this.origin.place : undefined,
        isLive: this.contents.isLive,
        onEdit: (edit) => this.log(index, edit),
      });
    this.opened.set(index, game);
    return game;
  }

  private log(index: number, edit: Edit): void {
    const edits = this.edits.peek();
    batch(() => {
      this.edits.value = { ...edits, [index]: [...(edits[index] ?? []), edit] };
      if (edit.kind !== "rule") this.isUnsaved.value = true;
    });
  }
}
