import { useCallback, useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { clubChanges } from "../clubs/own";
import { isPassing } from "../net/failure";
import type { StudyView } from "../protocol.generated";
import { me, socket } from "../state/session";
import { keepWatching } from "../state/watch";
import { useFresh } from "../ui/fresh";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { placePath } from "./address";
import { api, noteStudyChange, studyChanges } from "./api";
import { ChapterScreen } from "./ChapterScreen";
import { imports, isRunning, setImport } from "./importing";
import { StrandedComments } from "./RefusedComments";
import { StudyHeading } from "./StudyHeading";
import { t } from "./texts";
import "../analysis/analysis.css";
import "./studies.css";

/** The study as this user may see it, kept current. */
function useStudy(id: string): { study?: StudyView; error?: unknown } {
  const isConnected = socket.connected.value;
  const { value, error } = useFresh(
    useCallback(() => api.study(id), [id]),
    `${studyChanges.value} ${clubChanges.value} ${me.value?.id} ${isConnected}`,
  );
  const isReadable = !!value && (!error || isPassing(error));
  useEffect(() => {
    if (!isReadable) return;
    const stopWatching = keepWatching({ type: "watch_study", study: id });
    const stopListening = socket.listen((push) => {
      if (push.type === "study_changed" && push.study === id && !push.chapter) noteStudyChange();
    });
    return () => {
      stopWatching();
      stopListening();
      socket.request({ type: "unwatch_study", study: id }).catch(() => {});
    };
  }, [id, isReadable]);
  return { study: isReadable ? value : undefined, error };
}

/** Show the first chapter that an import has added, once. */
function useImportedChapter(study?: StudyView): void {
  const { route } = useLocation();
  const ended = study && imports.value[study.id];
  const first = study?.chapters.find(({ id }) => id === ended?.result?.chapters[0])?.id;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the chapter stands for all the rest
  useEffect(() => {
    if (!study || !first || !ended?.result) return;
    setImport(study.id, { ...ended, result: { ...ended.result, chapters: [] } });
    route(placePath(study.id, first), true);
  }, [first]);
}

export function StudyScreen({ id }: { id: string }) {
  const { query } = useLocation();
  const { study, error } = useStudy(id);
  useTitle(study?.name ?? t("nav.studies"));
  useImportedChapter(study);
  if (!study) {
    return (
      <>
        <Placeholder error={error} />
        {!!error && !isPassing(error) && <StrandedComments study={id} chapters={[]} />}
      </>
    );
  }
  const chapter = study.chapters.find((each) => each.id === query.chapter) ?? study.chapters[0];
  if (chapter) return <ChapterScreen key={`${chapter.id} ${me.value?.id}`} study={study} chapter={chapter} />;
  return (
    <section class="card narrow study">
      <StudyHeading study={study} />
      {!isRunning(imports.value[id]) && <p class="empty">{t("study.noChapters")}</p>}
    </section>
  );
}
