import { useRef, useState } from "preact/hooks";
import { api } from "./api";
import { FormDialog } from "./FormDialog";
import { NameField, newChapterOf, TermsFields, USUAL_TERMS } from "./fields";
import { t } from "./texts";

/** Gives the id of a new study, and the same one again, so that a second try makes no second study. */
export function useNewStudy(): (name: string) => Promise<string> {
  const made = useRef<string | undefined>(undefined);
  return async (name) => {
    made.current ??= (await api.make(name)).id;
    return made.current;
  };
}

export function NewStudyDialog({ onMade, onClose }: { onMade(id: string): void; onClose(): void }) {
  const [name, setName] = useState("");
  const [terms, setTerms] = useState(USUAL_TERMS);
  const newStudy = useNewStudy();

  async function make(): Promise<void> {
    const id = await newStudy(name);
    await api.addChapter(id, { name: t("chapter.numbered", { number: 1 }), ...newChapterOf(terms) });
    onMade(id);
  }

  return (
    <FormDialog title={t("studies.new")} action={t("studies.create")} submit={make} onClose={onClose}>
      <NameField label={t("study.name")} value={name} onChange={setName} />
      <TermsFields terms={terms} onChange={setTerms} />
    </FormDialog>
  );
}
