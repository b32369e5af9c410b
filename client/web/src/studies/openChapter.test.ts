import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Failure } from "../net/failure";
import type { ChapterPath, ChapterView, Continuation } from "../protocol.generated";
import { placeIn, placePath, ROOT } from "./address";
import { TYPING_PAUSE } from "./chapterSync";
import type { Edit } from "./edits";
import { OpenChapter } from "./openChapter";
import { Outbox } from "./outbox";

beforeEach(() => {
  vi.useFakeTimers();
  const stored = new Map<string, string>();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key),
    setItem: (key: string, value: string) => stored.set(key, value),
    removeItem: (key: string) => stored.delete(key),
  });
});
afterEach(() => void vi.useRealTimers());

const settle = (time = 200) => vi.advanceTimersByTimeAsync(time);

/** A chapter that has whatever line it is asked for. */
function viewOf({ path = [], depth }: ChapterPath, version: number): ChapterView {
  const line = ["", ...path].map((step, ply) => ({
    ...{ black: [], white: [], cleared: [], choices: [], alternatives: [], to_move: null },
    ...{ step, point: step || null, commented: false, fork: 1, place: 0 },
    color: step ? (["white", "black"] as const)[ply % 2] : null,
  }));
  const notes = { comment: "", labels: [], marks: [], continuations: [], transpositions: [] };
  return {
    ...notes,
    line,
    version,
    symmetry: 0,
    depth: depth ?? path.length,
    undo: "play",
  } as unknown as ChapterView;
}

/** The test answers each edit itself, and so decides what happens meanwhile. */
async function opened(place = ROOT, firstMoves: Continuation[] = []) {
  const sent: { edit: Edit; answer(version: number): Promise<unknown>; fail(code: Failure["code"]): void }[] =
    [];
  const state = { version: 0, views: 0, refusals: [] as unknown[] };
  const server = {
    async view(path: ChapterPath) {
      state.views++;
      const view = viewOf(path, state.version);
      return view.depth === 0 ? { ...view, continuations: firstMoves } : view;
    },
    edit: (edit: Edit) =>
      new Promise<ChapterView>((resolve, reject) => {
        function answer(version: number) {
          state.version = version;
          resolve(viewOf(edit.op === "play" ? { path: [...edit.path, ...edit.moves] } : edit, version));
          return settle();
        }
        sent.push({ edit, answer, fail: (code) => reject(new Failure(code)) });
      }),
  };
  const open = new OpenChapter(server, new Outbox("key", "c"), place, (error) => state.refusals.push(error));
  open.start();
  await settle();
  return { open, sent, state, last: () => sent.at(-1) as (typeof sent)[number] };
}

test("moves show at once, go one at a time, and an early answer does not take a later move back", async () => {
  const { open, sent, last } = await opened();
  for (const point of ["h8", "i9", "j10"]) open.play([point], true);
  expect(sent).toHaveLength(1);
  await last().answer(1);
  expect(open.cursor.setup.value.moves).toEqual(["h8", "i9", "j10"]);
  expect(last().edit).toMatchObject({ path: ["h8"], moves: ["i9"] });
});

test.each([
  [1, 1],
  [2, 0],
])("a waiting deletion counts the user's own edit as seen, but nobody else's", async (reached, named) => {
  const { open, last } = await opened();
  open.play(["h8"], true);
  open.revise("delete");
  await last().answer(reached);
  expect(last().edit).toMatchObject({ op: "delete", path: ["h8"], version: named });
});

test("typing is sent after a pause, and unchanged again after a silence or a reload", async () => {
  const { open, sent, last } = await opened();
  for (const text of ["a", "ab"]) open.comment(text);
  await settle(TYPING_PAUSE - 1);
  expect(sent).toEqual([]);
  await settle();
  const first = last().edit;
  expect(first).toMatchObject({ text: "ab", was: "", continues: false });
  last().fail("offline");
  open.comment("abc");
  await settle();
  expect(sent.map(({ edit }) => edit)).toEqual([first, first]);

  const reloaded = await opened();
  expect([reloaded.open.notes.value.comment, reloaded.last().edit]).toEqual(["abc", first]);
  await reloaded.last().answer(1);
  expect(reloaded.last().edit).toMatchObject({ text: "abc", was: "ab", continues: true });
  await reloaded.last().answer(2);
  expect(new Outbox("key", "c").items.value).toEqual([]);
});

test("a refused comment keeps what is typed after it and holds up nothing else", async () => {
  const { open, sent, state, last } = await opened();
  open.comment("a");
  await settle(TYPING_PAUSE);
  open.comment("ab");
  open.label("h8", "A");
  last().fail("stale_edit");
  await settle();
  last().fail("stale_edit");
  open.comment("abc");
  await settle(TYPING_PAUSE);
  expect(sent.map(({ edit }) => edit.op)).toEqual(["comment", "label"]);
  expect(state.refusals).toHaveLength(1);
  expect(open.notes.value).toMatchObject({ comment: "abc", labels: [] });
  expect(new Outbox("key", "c").items.value).toMatchObject([
    { refusal: "stale_edit", edit: { text: "abc", was: "" } },
  ]);
});

test("a reader tries moves without sending them, and stepping back drops them", async () => {
  const { open, sent } = await opened({ path: ["h8"], symmetry: 0 });
  for (const point of ["a1", "b1"]) open.play([point], false);
  open.sync.heard();
  await settle();
  expect([sent, open.cursor.setup.value.moves]).toEqual([[], ["h8", "a1", "b1"]]);
  open.cursor.goTo(0);
  open.cursor.goTo(1);
  expect(open.cursor.setup.value.moves).toEqual(["h8"]);
});

test("running through a line asks for few of its positions, and standing still for none", async () => {
  const path = [..."abcdefghijklmno"].flatMap((column) => [`${column}1`, `${column}5`]);
  const { open, state } = await opened({ path, symmetry: 0 });
  for (let depth = path.length; depth >= 0; depth--) {
    open.cursor.goTo(depth);
    await settle(10);
  }
  await settle(60_000);
  expect(open.sync.isFresh(ROOT)).toBe(true);
  expect(state.views).toBeLessThan(10);
});

const firstMove = (step: string, ...twins: string[]): Continuation => ({
  ...{ step, twins, point: step, color: "black" },
  ...{ commented: false, transposed: false },
});

test("the next moves show what is not saved yet", async () => {
  const { open } = await opened(ROOT, [firstMove("a1"), firstMove("b1")]);
  function nextAt(depth: number) {
    open.cursor.goTo(depth);
    return open.notes.value.continuations.map(({ color, step }) => `${color} ${step}`);
  }
  open.play(["c1", "d1"], true);
  expect(nextAt(1)).toEqual(["white d1"]);
  open.reorderBy(-1);
  open.reorderBy(-1);
  expect(nextAt(0)).toEqual(["black c1", "black a1", "black b1"]);
  open.play(["b1"], true);
  open.promote();
  open.switchBy(1);
  open.revise("delete");
  expect(nextAt(0)).toEqual(["black b1", "black a1"]);
});

test("the arrows pass through a library that has a move and its mirror image", async () => {
  const { open } = await opened(ROOT, [firstMove("a1", "o1"), firstMove("o1", "a1"), firstMove("h8")]);
  open.play(["a1"], false);
  for (const point of ["o1", "h8"]) {
    open.switchBy(1);
    expect(open.cursor.setup.value.moves).toEqual([point]);
  }
});

test("an address holds any place", () => {
  const place = { path: ["h8", "pass", "#12", "a15"], symmetry: 5 };
  const query = new URL(placePath("s", "c", place), location.origin).searchParams;
  expect(placeIn(Object.fromEntries(query))).toEqual(place);
});
