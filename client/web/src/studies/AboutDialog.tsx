import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { roleIn } from "../clubs/own";
import { NoteField } from "../moderation/fields";
import { dialogs } from "../moderation/open";
import { isModerator } from "../moderation/state";
import type { StudyView } from "../protocol.generated";
import { showError } from "../state/notices";
import { confirm } from "../ui/confirm";
import { Dialog } from "../ui/Dialog";
import { studyPath } from "./address";
import { api } from "./api";
import { FormDialog } from "./FormDialog";
import { t } from "./texts";

/** Somebody else's study: its description, and what can be done if it should not be there. */
export function AboutDialog({ study, onClose }: { study: StudyView; onClose(): void }) {
  const { route } = useLocation();
  const [reason, setReason] = useState<string>();
  const leave = () => route("/studies", true);

  async function report(): Promise<void> {
    const link = `${location.origin}${studyPath(study.id)}`;
    onClose();
    (await dialogs()).report({ kind: "name", name: study.owner.name }, `${study.name} ${link}`);
  }

  async function withdraw(): Promise<void> {
    const question = t("study.withdrawSure", { name: study.name });
    if (!(await confirm({ question, detail: t("study.withdrawDetail"), action: t("study.withdraw") })))
      return;
    await api.withdraw(study.id);
    leave();
  }

  if (reason !== undefined) {
    return (
      <FormDialog
        title={t("study.deleteSure", { name: study.name })}
        action={t("study.delete")}
        submit={() => api.delete(study.id, reason).then(leave)}
        onClose={onClose}
      >
        <p>{t("study.deleteDetail")}</p>
        <NoteField label={t("study.deleteReason")} value={reason} onChange={setReason} />
      </FormDialog>
    );
  }
  return (
    <Dialog title={study.name} onClose={onClose}>
      {study.description && (
        <blockquote class="study-text" dir="auto">
          {study.description}
        </blockquote>
      )}
      <div class="buttons">
        <button type="button" onClick={report}>
          {t("study.report")}
        </button>
        {roleIn(study.club) === "leader" && (
          <button type="button" onClick={() => withdraw().catch(showError)}>
            {t("study.withdraw")}
          </button>
        )}
        {isModerator.value && (
          <button type="button" onClick={() => setReason("")}>
            {t("study.delete")}
          </button>
        )}
      </div>
    </Dialog>
  );
}
