import { batch, signal } from "@preact/signals";
import { t } from "../i18n";
import { Failure } from "../net/failure";
import { type ReadOptions, rest } from "../net/rest";
import type { Record as GameRecord } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { AnalysisGame } from "./analysisGame";
import { recordFromLink } from "./link";
import { pathTo } from "./tree";

const MAX_FILE_BYTES = 4 * 1024 * 1024;
// This key, and the names of the fields stored under it, are what released pages wrote. Do not rename them.
const STORAGE_KEY = "wuzi.study";

/** The game on the analysis board and where it came from. It survives a change of screen and a reload. */
interface Workspace {
  game: AnalysisGame;
  /** The query of the link that it came from, if any. */
  source: string;
  file?: { content: Blob; options: ReadOptions; games: GameRecord[]; index: number };
}

function restore(): Workspace {
  try {
    const { record, source, forks: path, isUnsaved } = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "");
    const game = Object.assign(new AnalysisGame(record), { isUnsaved });
    game.goTo((path as number[]).reduce((node, index) => node.children[index] ?? node, game.root));
    return { game, source };
  } catch {
    return { game: new AnalysisGame({}), source: "" };
  }
}

export const workspace = signal(restore());
/** Why the last file could not be opened. The board keeps its game in that case. */
export const openError = signal<unknown>(undefined);

addEventListener("pagehide", () => {
  try {
    sessionStorage.removeItem(STORAGE_KEY);
    const { game, source } = workspace.value;
    const path = pathTo(game.current).flatMap((node) => node.parent?.children.indexOf(node) ?? []);
    sessionStorage.setItem(
      STORAGE_KEY,
      JSON.stringify({ record: game.record, source, forks: path, isUnsaved: game.isUnsaved }),
    );
  } catch {} // storage is forbidden, or the tree is too large for it
});

export const mayDiscard = () => !workspace.peek().game.isUnsaved || confirm(t("analysis.discardSure"));

export function putOnBoard(game: AnalysisGame, origin: Partial<Workspace> = {}): void {
  batch(() => {
    workspace.value = { game, source: "", ...origin };
    openError.value = undefined;
  });
}

export async function openLink(source: string): Promise<void> {
  const query = new URLSearchParams(source);
  const id = query.get("game");
  // Fetch an unfinished game again, because it may have more moves by now.
  const isCurrent = source === workspace.peek().source && (!id || workspace.peek().game.info.peek().reason);
  if (!source || isCurrent) return;
  const record = id ? (await rest.gameRecord(id)).games[0] : recordFromLink(catalog(), query);
  putOnBoard(new AnalysisGame(record ?? {}), { source });
}

export async function openFile(content: Blob, options: ReadOptions = {}, index = 0): Promise<boolean> {
  try {
    if (content.size > MAX_FILE_BYTES) throw new Failure("record_too_large");
    const { games } = await rest.readRecords(content, options);
    if (!mayDiscard()) return false;
    putOnBoard(new AnalysisGame(games[index] ?? {}), { file: { content, options, games, index } });
    return true;
  } catch (error) {
    openError.value = error;
    return false;
  }
}

export function pickGame(index: number): void {
  const { file } = workspace.value;
  if (file && mayDiscard())
    putOnBoard(new AnalysisGame(file.games[index] ?? {}), { file: { ...file, index } });
}
