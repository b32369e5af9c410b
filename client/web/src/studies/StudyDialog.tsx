import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { StudyView } from "../protocol.generated";
import { showError } from "../state/notices";
import { confirm } from "../ui/confirm";
import { TextField } from "../ui/fields";
import { api, useLimits } from "./api";
import { changedIn, useVersion } from "./changes";
import { FormDialog } from "./FormDialog";
import { NameField } from "./fields";
import { t } from "./texts";

interface Props {
  study: StudyView;
  onClose(): void;
}

/** A study's name and description, which its owner may change. */
export function StudyDialog({ study, onClose }: Props) {
  const { route } = useLocation();
  const [opened] = useState({ name: study.name, description: study.description });
  const [form, setForm] = useState(opened);
  const onVersion = useVersion(study);
  const limits = useLimits();

  async function save(): Promise<void> {
    await onVersion((version) => api.change(study.id, { ...changedIn(form, opened), version }));
    onClose();
  }

  async function remove(): Promise<void> {
    const question = t("study.deleteSure", { name: study.name });
    if (!(await confirm({ question, detail: t("study.deleteDetail"), action: t("study.delete") }))) return;
    await api.delete(study.id);
    route("/studies", true);
  }

  const below = (
    <button type="button" onClick={() => remove().catch(showError)}>
      {t("study.delete")}
    </button>
  );
  return (
    <FormDialog
      title={t("study.settings")}
      action={t("analysis.save")}
      submit={save}
      below={below}
      onClose={onClose}
    >
      <NameField label={t("study.name")} value={form.name} onChange={(name) => setForm({ ...form, name })} />
      <TextField
        label={t("study.description")}
        rows={4}
        longest={limits?.description_length.max}
        value={form.description}
        onChange={(description) => setForm({ ...form, description })}
      />
    </FormDialog>
  );
}
