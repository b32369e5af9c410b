import { signal } from "@preact/signals";
import { call, TWICE, withBody } from "../net/rest";
import type {
  ChapterChanges,
  ChapterPath,
  ChapterSummary,
  ChapterView,
  NewChapter,
  Position,
  StudyCatalog,
  StudyChanges,
  StudyList,
  StudyPlaces,
  StudyView,
  TransposingMoves,
} from "../protocol.generated";
import { me } from "../state/session";
import { useFresh } from "../ui/fresh";
import { useLoaded } from "../ui/hooks";
import { studyPath } from "./address";
import type { Edit } from "./edits";

const [post, patch] = [withBody("POST"), withBody("PATCH")];
const chapterAt = (study: string, chapter: string) =>
  `${studyPath(study)}/chapters/${encodeURIComponent(chapter)}`;

/** This grows whenever a study may have changed in a way that no push has told of. */
export const studyChanges = signal(0);
export const noteStudyChange = () => void studyChanges.value++;

// Another tab may have changed one.
addEventListener("focus", noteStudyChange);

/** A request that got no answer may have made its change too. */
const change = <T>(request: Promise<T>) => request.finally(noteStudyChange);

export const api = {
  own: () => call<StudyList>("/me/studies"),
  study: (id: string) => call<StudyView>(studyPath(id)),
  make: (name: string) => change(post<StudyView>("/studies", { name })),
  change: (id: string, changes: StudyChanges) => change(patch<StudyView>(studyPath(id), changes)),
  delete: (id: string, reason = "") =>
    change(call(`${studyPath(id)}?${new URLSearchParams({ reason })}`, { method: "DELETE" })),
  withdraw: (id: string) => change(call(`${studyPath(id)}/club`, { method: "DELETE" })),
  addChapter: (id: string, chapter: NewChapter) =>
    change(post<ChapterSummary>(`${studyPath(id)}/chapters`, chapter)),
  changeChapter: (id: string, chapter: string, changes: ChapterChanges) =>
    change(patch<StudyView>(chapterAt(id, chapter), changes)),
  deleteChapter: (id: string, chapter: string, version: number) =>
    change(call(`${chapterAt(id, chapter)}?version=${version}`, { method: "DELETE" })),
  transposing: (id: string, chapter: string, position: Position) =>
    post<TransposingMoves>(`${chapterAt(id, chapter)}/transposing`, position, TWICE),
  search: (position: Position, study?: string) =>
    post<StudyPlaces>("/studies/search", { position, study }, TWICE),
};

export const chapterServer = (study: string, chapter: string) => ({
  view: (path: ChapterPath) => post<ChapterView>(`${chapterAt(study, chapter)}/view`, path, TWICE),
  edit: (edit: Edit) => post<ChapterView>(`${chapterAt(study, chapter)}/edits`, edit, TWICE),
});

/** The SGF of a study, or of one chapter. */
export const exportLink = (id: string, chapter?: string) =>
  `/api/v1${studyPath(id)}/record${chapter ? `?${new URLSearchParams({ chapter })}` : ""}`;

export const loadLimits = () => call<StudyCatalog>("/catalog/studies");
export const useLimits = () => useLoaded(loadLimits).value;

export const useOwnStudies = () => useFresh(api.own, `${studyChanges.value} ${me.value?.id}`);
