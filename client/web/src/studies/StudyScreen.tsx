import { useCallback, useEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { clubChanges } from "../clubs/own";
import { isPassing } from "../net/failure";
import type { StudyView } from "../protocol.generated";
import { notify } from "../state/notices";
import { me, socket } from "../state/session";
import { keepWatching } from "../state/watch";
import { useFresh } from "../ui/fresh";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { placePath, studyPath } from "./address";
import { api, noteStudyChange, studyChanges } from "./api";
import { ChapterScreen } from "./ChapterScreen";
import { ImportStatus } from "./ImportStatus";
import { deleteIfLeftEmpty, deleteReplaced, imports, isRunning, setImport } from "./importing";
import { StrandedComments } from "./RefusedComments";
import { StudyHeading } from "./StudyHeading";
import { t } from "./texts";
import "../analysis/analysis.css";
import "../analysis/layout.css";
import "./studies.css";

/** The study as this user may see it, kept current. `lacks` says that the chapter is known not to be in it. */
function useStudy(id: string, chapter?: string): { study?: StudyView; lacks: boolean; error?: unknown } {
  // A chapter that has just been added is missing from an answer that was asked for before.
  const wanted = useRef(chapter);
  wanted.current = chapter;
  const { value, error } = useFresh(
    useCallback(async () => ({ askedFor: wanted.current, study: await api.study(id) }), [id]),
    `${studyChanges.value} ${clubChanges.value} ${me.value?.id} ${chapter}`,
  );
  const isReadable = !!value && (!error || isPassing(error));
  useEffect(() => {
    if (!isReadable) return;
    // Pushes from before the watch began were missed.
    const stopWatching = keepWatching({ type: "watch_study", study: id }, noteStudyChange, noteStudyChange);
    const stopListening = socket.listen((push) => {
      if (push.type === "study_changed" && push.study === id && !push.chapter) noteStudyChange();
    });
    return () => {
      stopWatching();
      stopListening();
      socket.request({ type: "unwatch_study", study: id }).catch(() => {});
    };
  }, [id, isReadable]);
  const study = isReadable ? value.study : undefined;
  const lacks =
    !!chapter && value?.askedFor === chapter && !!study?.chapters.every(({ id }) => id !== chapter);
  return { study, lacks, error };
}

/** Show the first chapter that an import has added, once. */
function useImportedChapter(study?: StudyView): void {
  const { route } = useLocation();
  const ended = study && imports.value[study.id];
  const wanted = !ended?.isShown && ended?.result?.chapters[0];
  const first = study?.chapters.find(({ id }) => id === wanted)?.id;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the chapter stands for all the rest
  useEffect(() => {
    if (!study || !first || !ended?.result) return;
    setImport(study.id, { ...ended, isShown: true });
    route(placePath(study.id, first), true);
    deleteReplaced(ended);
  }, [first]);
}

export function StudyScreen({ id }: { id: string }) {
  const { query, route } = useLocation();
  const { study, lacks, error } = useStudy(id, query.chapter);
  useTitle(study?.name ?? t("nav.studies"));
  useImportedChapter(study);
  useEffect(() => () => void deleteIfLeftEmpty(id).catch(() => {}), [id]);
  useEffect(() => {
    if (!lacks) return;
    notify(t("chapter.gone"));
    route(studyPath(id), true);
  }, [lacks, id, route]);
  if (!study) {
    return (
      <>
        <Placeholder error={error} />
        {!!error && !isPassing(error) && <StrandedComments study={id} chapters={[]} />}
      </>
    );
  }
  const chapter = study.chapters.find((each) => !query.chapter || each.id === query.chapter);
  if (query.chapter && !chapter) return <Placeholder error={error} />;
  if (chapter) return <ChapterScreen key={`${chapter.id} ${me.value?.id}`} study={study} chapter={chapter} />;
  return (
    <section class="card narrow study">
      <StudyHeading study={study} />
      {study.may_edit && <ImportStatus study={study} />}
      {!isRunning(imports.value[id]) && <p class="empty">{t("study.noChapters")}</p>}
    </section>
  );
}
