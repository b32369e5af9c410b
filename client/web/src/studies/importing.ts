// Files on their way into studies. An import goes on while the user looks at other screens.

import { signal } from "@preact/signals";
import { Failure, isPassing } from "../net/failure";
import { failureIn } from "../net/http";
import { call, type ReadOptions } from "../net/rest";
import type { StudyImported, StudyImports } from "../protocol.generated";
import { studyPath } from "./address";
import { api, loadLimits, noteStudyChange } from "./api";

/** The longest that neither the upload nor the server's work on it may show any life. */
const SILENCE = 45_000;

export interface Import {
  file: File;
  options: ReadOptions;
  /** The share of the file that has been sent. */
  sent: number;
  result?: StudyImported;
  error?: unknown;
  /** The user has been taken to its first chapter. */
  isShown?: boolean;
  /** An earlier reading of the same file. */
  replaces?: StudyImported;
}

/** This tab's last import into each study, until the user puts it away. */
export const imports = signal<Record<string, Import | undefined>>({});
/** The studies that were made only to hold a file, until they have it. */
export const madeForFile = new Set<string>();
const lastHeard = new Map<string, number>();

export const isRunning = (started?: Import) => !!started && !started.result && !started.error;

export function setImport(study: string, now?: Import): void {
  imports.value = { ...imports.peek(), [study]: now };
}

/** What the server is working on for a study, whichever tab has sent it. */
export async function importsAtWork(study: string): Promise<StudyImports["items"]> {
  const { items } = await call<StudyImports>(`${studyPath(study)}/import`);
  if (items.length > 0) lastHeard.set(study, Date.now());
  return items;
}

export async function startImport(
  study: string,
  file: File,
  options: ReadOptions = {},
  replaces?: StudyImported,
): Promise<void> {
  const show = (state: Partial<Import>) => setImport(study, { file, options, replaces, sent: 1, ...state });
  const warn = (event: Event) => event.preventDefault();
  show({ sent: 0 });
  addEventListener("beforeunload", warn);
  try {
    const query = new URLSearchParams(Object.entries(options));
    query.set("name", file.name);
    show({ result: await upload(study, query, await compressed(file), (sent) => show({ sent })) });
    madeForFile.delete(study);
  } catch (error) {
    // Without an answer, the server may still be at work on it.
    if (isPassing(error)) madeForFile.delete(study);
    show({ error });
  }
  removeEventListener("beforeunload", warn);
  noteStudyChange();
}

/** The server refuses to delete a chapter that has been edited since it was imported, so that one stays. */
export async function deleteReplaced({ replaces }: Import): Promise<void> {
  if (!replaces) return;
  const { study, chapters } = replaces;
  for (const { id, version } of study.chapters)
    if (chapters.includes(id)) await api.deleteChapter(study.id, id, version).catch(() => {});
}

export async function deleteIfLeftEmpty(study: string): Promise<void> {
  if (isRunning(imports.peek()[study]) || !madeForFile.delete(study)) return;
  if ((await api.study(study)).chapter_count === 0) await api.delete(study);
}

/** SGF compresses so well that a file of it may be larger than an upload. */
const isSgf = async (file: File) => /^\s*\(/.test(await file.slice(0, 20).text());

/** The limit that the file is over, if that can be told without sending it. */
export async function limitPassedBy(file: File): Promise<number | undefined> {
  const { max } = (await loadLimits()).file_bytes;
  return file.size > max && !(await isSgf(file)) ? max : undefined;
}

async function compressed(file: File): Promise<Blob> {
  if (file.size <= (await loadLimits()).file_bytes.max) return file;
  return new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

/** `fetch` cannot tell how much of its body has been sent. */
function upload(study: string, query: URLSearchParams, body: Blob, onSent: (share: number) => void) {
  const request = new XMLHttpRequest();
  const heard = () => lastHeard.set(study, Date.now());
  const watchdog = setInterval(async () => {
    await importsAtWork(study).catch(() => {});
    if (Date.now() > (lastHeard.get(study) ?? 0) + SILENCE) request.abort();
  }, SILENCE / 3);
  heard();
  return new Promise<StudyImported>((resolve, reject) => {
    request.upload.onprogress = ({ loaded, total }) => {
      heard();
      onSent(loaded / total);
    };
    request.onloadend = () => {
      clearInterval(watchdog);
      const { status, response } = request;
      if (response?.error) reject(failureIn(response));
      else if (response && status < 300) resolve(response);
      else reject(new Failure(status === 413 ? "too_large" : "offline"));
    };
    request.open("POST", `/api/v1${studyPath(study)}/import?${query}`);
    request.responseType = "json";
    request.send(body);
  });
}
