import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { formatDate } from "../i18n";
import type { StudySummary } from "../protocol.generated";
import { me } from "../state/session";
import { useTitle } from "../ui/hooks";
import { ListEnd } from "../ui/loading";
import { nameOf } from "../ui/users";
import { studyPath } from "./address";
import { useOwnStudies } from "./api";
import { ImportDialog, useDroppedFile } from "./ImportDialog";
import { NewStudyDialog } from "./NewStudyDialog";
import { QuotaMeter } from "./Quota";
import { t } from "./texts";
import { formatBytes, sharingName } from "./words";
import "./studies.css";

export function StudiesScreen() {
  const { value: list, error } = useOwnStudies();
  const [dialog, setDialog] = useState<{ name: "new" | "import"; file?: File }>();
  const { route } = useLocation();
  const close = () => setDialog(undefined);
  useTitle(t("nav.studies"));
  useDroppedFile((file) => setDialog({ name: "import", file }));
  return (
    <section class="card page studies">
      <div class="heading">
        <h1>{t("studies.yours")}</h1>
        <div class="buttons">
          <button type="button" onClick={() => setDialog({ name: "import" })}>
            {t("import.title")}
          </button>
          <button type="button" class="primary" onClick={() => setDialog({ name: "new" })}>
            {t("studies.new")}
          </button>
        </div>
      </div>
      <p class="detail">{t("studies.about")}</p>
      <StudyRows studies={list?.items} />
      <ListEnd pages={{ items: list?.items, error }} empty={t("studies.none")} />
      {list && <QuotaMeter quota={list.quota} />}
      {!!list?.shared.length && <h2>{t("studies.shared")}</h2>}
      <StudyRows studies={list?.shared} />
      {dialog?.name === "new" && <NewStudyDialog onMade={(id) => route(studyPath(id))} onClose={close} />}
      {dialog?.name === "import" && (
        <ImportDialog file={dialog.file} onStarted={(id) => route(studyPath(id))} onClose={close} />
      )}
    </section>
  );
}

function StudyRows({ studies = [] }: { studies?: StudySummary[] }) {
  const details = (study: StudySummary) => [
    study.owner.id !== me.value?.id && nameOf(study.owner),
    sharingName(study),
    t("studies.chapters", { count: study.chapter_count }),
    formatBytes(study.bytes),
    formatDate(study.updated_at),
  ];
  return (
    <ul class="rows">
      {studies.map((study) => (
        <li key={study.id}>
          <div>
            <a class="name" href={studyPath(study.id)} dir="auto">
              {study.name}
            </a>
            <span class="detail">{details(study).filter(Boolean).join(" · ")}</span>
          </div>
        </li>
      ))}
    </ul>
  );
}
