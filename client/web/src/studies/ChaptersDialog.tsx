import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { Position } from "../analysis/link";
import type { ChapterSummary, StudyView } from "../protocol.generated";
import { useAttempt } from "../ui/attempt";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { placePath } from "./address";
import { api } from "./api";
import { ChapterDialog, NewChapterDialog } from "./chapterForms";
import { t } from "./texts";
import { chapterName, formatBytes, termsOf } from "./words";

interface Props {
  study: StudyView;
  shown?: ChapterSummary;
  position?: Position;
  /** Left out while no file can be imported. */
  onImport?(): void;
  onClose(): void;
}

/** The chapters, to go to one, and for an editor to add, change and reorder them. */
export function ChaptersDialog({ study, shown, position, onImport, onClose }: Props) {
  const { route } = useLocation();
  const [form, setForm] = useState<ChapterSummary | "new">();
  const { attempt, error } = useAttempt();

  function show(chapter: string, path: string[]): void {
    onClose();
    route(placePath(study.id, chapter, { path, symmetry: 0 }));
  }

  function raise(index: number): void {
    const order = study.chapters.map(({ id }) => id);
    order.splice(index - 1, 0, ...order.splice(index, 1));
    attempt(() => api.change(study.id, { order, version: study.version }));
  }

  if (form === "new")
    return (
      <NewChapterDialog study={study} like={shown} position={position} onMade={show} onClose={onClose} />
    );
  if (form) return <ChapterDialog study={study} chapter={form} onClose={() => setForm(undefined)} />;
  return (
    <Dialog title={t("chapter.all")} onClose={onClose}>
      <ul class="rows chapters">
        {study.chapters.map((chapter, index) => (
          <li key={chapter.id}>
            <div>
              <a
                class="name"
                href={placePath(study.id, chapter.id)}
                aria-current={chapter.id === shown?.id ? "page" : undefined}
                dir="auto"
                onClick={() => setTimeout(onClose)}
              >
                {chapterName(chapter)}
              </a>
              <span class="detail">{`${termsOf(chapter)} · ${formatBytes(chapter.bytes)}`}</span>
            </div>
            {study.may_edit && index > 0 && (
              <button
                type="button"
                aria-label={t("chapter.raise", { name: chapterName(chapter) })}
                onClick={() => raise(index)}
              >
                ↑
              </button>
            )}
            {study.may_edit && (
              <button
                type="button"
                aria-label={t("chapter.editNamed", { name: chapterName(chapter) })}
                onClick={() => setForm(chapter)}
              >
                {t("chapter.edit")}
              </button>
            )}
          </li>
        ))}
      </ul>
      <ErrorMessage error={error} />
      {study.may_edit && (
        <div class="buttons">
          <button type="button" disabled={!onImport} onClick={onImport}>
            {t("import.title")}
          </button>
          <button type="button" class="primary" onClick={() => setForm("new")}>
            {t("chapter.new")}
          </button>
        </div>
      )}
    </Dialog>
  );
}
