import { batch, signal } from "@preact/signals";
import { t } from "../i18n";
import { Failure } from "../net/failure";
import { type ReadOptions, rest } from "../net/rest";
import type { Record as GameRecord } from "../protocol.generated";
import { recordFromLink } from "./link";
import { Study } from "./study";
import { pathTo } from "./tree";

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const KEPT = "wuzi.study";

/** What lies on the analysis board. It outlives the screen, and a reload, so that no variation is lost. */
interface Desk {
  study: Study;
  /** The query of the link that it came from, if any. */
  source: string;
  file?: { content: Blob; options: ReadOptions; games: GameRecord[]; index: number };
}

function restore(): Desk {
  try {
    const { record, source, forks, isUnsaved } = JSON.parse(sessionStorage.getItem(KEPT) ?? "");
    const study = Object.assign(new Study(record), { isUnsaved });
    study.goTo((forks as number[]).reduce((step, fork) => step.children[fork] ?? step, study.root));
    return { study, source };
  } catch {
    return { study: new Study({}), source: "" };
  }
}

export const desk = signal(restore());
/** Why the last file could not be opened. What was on the board stays. */
export const unreadable = signal<unknown>(undefined);

addEventListener("pagehide", () => {
  try {
    sessionStorage.removeItem(KEPT);
    const { study, source } = desk.value;
    const forks = pathTo(study.current).flatMap((step) => step.parent?.children.indexOf(step) ?? []);
    sessionStorage.setItem(
      KEPT,
      JSON.stringify({ record: study.record, source, forks, isUnsaved: study.isUnsaved }),
    );
  } catch {} // storage is forbidden, or the tree is too large for it
});

export const mayClear = () => !desk.peek().study.isUnsaved || confirm(t("analysis.discardSure"));

export function lay(study: Study, rest: Partial<Desk> = {}): void {
  batch(() => {
    desk.value = { study, source: "", ...rest };
    unreadable.value = undefined;
  });
}

export async function openLink(source: string): Promise<void> {
  const query = new URLSearchParams(source);
  const id = query.get("game");
  // A game that was not over may have gone on since.
  const isCurrent = source === desk.peek().source && (!id || desk.peek().study.about.peek().reason);
  if (!source || isCurrent) return;
  const record = id ? (await rest.gameRecord(id)).games[0] : recordFromLink(query);
  lay(new Study(record ?? {}), { source });
}

export async function openFile(content: Blob, options: ReadOptions = {}, index = 0): Promise<boolean> {
  try {
    if (content.size > MAX_FILE_BYTES) throw new Failure("record_too_large");
    const { games } = await rest.readRecords(content, options);
    if (!mayClear()) return false;
    lay(new Study(games[index] ?? {}), { file: { content, options, games, index } });
    return true;
  } catch (error) {
    unreadable.value = error;
    return false;
  }
}

export function pickGame(index: number): void {
  const { file } = desk.value;
  if (file && mayClear()) lay(new Study(file.games[index] ?? {}), { file: { ...file, index } });
}
