import { signal } from "@preact/signals";
import type { Failure } from "../net/failure";
import type { CommentEdit } from "../protocol.generated";
import { readStored, removeStored, writeStored } from "../state/storage";
import { isSamePlace, type Place } from "./address";
import { type Edit, newId, placeOf } from "./edits";

/** An edit that the server does not have yet. Browsers store these, so keep reading them as they are. */
export interface Unsaved {
  chapter: string;
  edit: Edit;
  /** A comment that was refused waits for the user. Any other edit is dropped. */
  refusal?: Failure["code"];
}

export const outboxKey = (user: number | undefined, study: string) => `study.${user}.${study}`;

export const storedEdits = (key: string) => readStored<Unsaved[]>(key) ?? [];

/** Other tabs and chapters share the key, so this replaces only the `old` ones. */
export function replaceStored(key: string, old: Unsaved[], now: Unsaved[] = []): void {
  const replaced = new Set(old.map(({ edit }) => edit.id));
  const all = [...storedEdits(key).filter(({ edit }) => !replaced.has(edit.id)), ...now];
  if (all.length > 0) writeStored(key, all);
  else removeStored(key);
}

const isCommentAt = (place: Place, { edit }: Unsaved) =>
  edit.op === "comment" && isSamePlace(placeOf(edit), place);

/** One chapter's unsaved edits, in order. They are kept in the browser, and so outlast a reload. */
export class Outbox {
  readonly items;
  /** The server may have these already, so they must be sent again just as they are. */
  private readonly sent = new Set<string>();

  constructor(
    private readonly key: string,
    private readonly chapter: string,
  ) {
    this.items = signal(storedEdits(key).filter((item) => item.chapter === chapter));
    for (const { edit } of this.items.peek()) this.sent.add(edit.id);
  }

  get waiting(): Edit[] {
    return this.items.value.flatMap(({ edit, refusal }) => (refusal ? [] : edit));
  }

  add(edit: Edit): void {
    const items = this.items.peek();
    const last = items.at(-1);
    const unsent = last && !this.sent.has(last.edit.id) ? [last] : [];
    const candidates = [...items.filter(({ refusal }) => refusal), ...unsent];
    const typedOn = candidates.find((item) => isCommentAt(placeOf(edit), item));
    if (edit.op === "comment" && typedOn) {
      // Another tab may have found the earlier text and sent it, so the new text needs a new id.
      const longer = { ...typedOn, edit: { ...typedOn.edit, text: edit.text, id: newId() } };
      this.set(items.map((item) => (item === typedOn ? longer : item)));
    } else {
      this.set([...items, { chapter: this.chapter, edit }]);
    }
  }

  markSent({ id }: Edit): void {
    this.sent.add(id);
  }

  remove({ id }: Edit): void {
    this.sent.delete(id);
    this.set(this.items.peek().filter(({ edit }) => edit.id !== id));
  }

  /** Keep a refused comment, with whatever has been typed there since. */
  refuse(refused: Edit & CommentEdit, refusal: Failure["code"]): void {
    const typed = this.items.peek().filter((item) => isCommentAt(placeOf(refused), item));
    const others = this.items.peek().filter((item) => !typed.includes(item));
    const { edit: last = refused } = typed.at(-1) ?? {};
    const edit = { ...refused, text: last.op === "comment" ? last.text : refused.text };
    this.set([...others, { chapter: this.chapter, edit, refusal }]);
  }

  /** The user's own edit has led from `version` to the next. What they did after it may rest on that. */
  advance(version: number): void {
    this.set(
      this.items.peek().map((item) => {
        const { edit } = item;
        const restsOnIt = "version" in edit && edit.version === version;
        return restsOnIt ? { ...item, edit: { ...edit, version: version + 1 } } : item;
      }),
    );
  }

  private set(items: Unsaved[]): void {
    replaceStored(this.key, this.items.peek(), items);
    this.items.value = items;
  }
}
