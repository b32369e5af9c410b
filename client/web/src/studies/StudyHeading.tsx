import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Position } from "../analysis/link";
import type { ChapterSummary, StudyView } from "../protocol.generated";
import { me } from "../state/session";
import { nameOf } from "../ui/users";
import { AboutDialog } from "./AboutDialog";
import { exportLink } from "./api";
import { ChaptersDialog } from "./ChaptersDialog";
import { ImportDialog, useDroppedFile } from "./ImportDialog";
import { imports, isRunning } from "./importing";
import { StrandedComments } from "./RefusedComments";
import { ShareDialog } from "./ShareDialog";
import { StudyDialog } from "./StudyDialog";
import { t } from "./texts";
import { chapterName, sharingName, termsOf } from "./words";

interface Props {
  study: StudyView;
  chapter?: ChapterSummary;
  /** What is on the board. */
  position?: Position;
  /** More buttons. */
  children?: ComponentChildren;
}

/** The study's name, and the ways to its chapters, its sharing and its files. */
export function StudyHeading({ study, chapter, position, children }: Props) {
  const [dialog, setDialog] = useState<"chapters" | "share" | "import" | "settings">();
  const [dropped, setDropped] = useState<File>();
  const isOwner = study.owner.id === me.value?.id;
  const mayImport = study.may_edit && !isRunning(imports.value[study.id]);
  const about = [
    !isOwner && nameOf(study.owner),
    sharingName(study),
    !study.may_edit && t("study.readOnly"),
    chapter && termsOf(chapter),
  ];
  const settings = t(isOwner ? "study.settings" : "study.about");
  useDroppedFile(mayImport ? setDropped : undefined);

  function close(): void {
    setDialog(undefined);
    setDropped(undefined);
  }

  return (
    <>
      <div class="study-heading">
        <h1 dir="auto" title={study.name}>
          {study.name}
        </h1>
        <p class="detail">{about.filter(Boolean).join(" · ")}</p>
        <div class="buttons">
          <button
            type="button"
            class="chapter"
            aria-label={chapter && t("chapter.shown", { name: chapterName(chapter) })}
            onClick={() => setDialog("chapters")}
          >
            {chapter ? <bdi>{chapterName(chapter)}</bdi> : t("chapter.all")}
          </button>
          {children}
          <button type="button" onClick={() => setDialog("share")}>
            {t("analysis.share")}
          </button>
          {mayImport && !chapter && (
            <button type="button" onClick={() => setDialog("import")}>
              {t("import.submit")}
            </button>
          )}
          {chapter && (
            <a class="button" href={exportLink(study.id)} download title={t("study.exportAll")}>
              {t("study.export")}
            </a>
          )}
          <button type="button" aria-label={settings} title={settings} onClick={() => setDialog("settings")}>
            ⋯
          </button>
        </div>
      </div>
      <StrandedComments study={study.id} chapters={study.chapters} />
      {dialog === "chapters" && (
        <ChaptersDialog
          study={study}
          shown={chapter}
          position={position}
          onImport={mayImport ? () => setDialog("import") : undefined}
          onClose={close}
        />
      )}
      {dialog === "share" && <ShareDialog study={study} isOwner={isOwner} onClose={close} />}
      {dialog === "settings" && isOwner && <StudyDialog study={study} onClose={close} />}
      {dialog === "settings" && !isOwner && <AboutDialog study={study} onClose={close} />}
      {(dialog === "import" || dropped) && (
        <ImportDialog study={study.id} file={dropped} onStarted={close} onClose={close} />
      )}
    </>
  );
}
