// The dialogs that lead from the analysis board to studies.

import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { writeCollection } from "../analysis/collection";
import type { Position } from "../analysis/link";
import { titleOf } from "../analysis/names";
import type { LargeFile } from "../analysis/sources";
import type { Workspace } from "../analysis/workspace";
import { Dialog } from "../ui/Dialog";
import { SelectField } from "../ui/fields";
import { studyPath } from "./address";
import { useOwnStudies } from "./api";
import { Places } from "./Elsewhere";
import { FormDialog } from "./FormDialog";
import { NameField } from "./fields";
import { ImportDialog } from "./ImportDialog";
import { imports, setImport, startImport } from "./importing";
import { useNewStudy } from "./NewStudyDialog";
import { t } from "./texts";
import "./studies.css";

/** Copies what is on the analysis board into a study, one chapter for each game. */
export function SaveToStudy({ workspace, onClose }: { workspace: Workspace; onClose(): void }) {
  const { route } = useLocation();
  const title = titleOf(workspace.game.value.info.value) || workspace.origin.title || t("analysis.title");
  const own = useOwnStudies().value?.items ?? [];
  const [picked, setPicked] = useState<string | null>(null);
  const [name, setName] = useState(title);
  const newStudy = useNewStudy();
  const count = workspace.contents.games.length;

  // The work counts as saved only once the study has it.
  const save = () =>
    workspace.save(async (games) => {
      // The board shows a game that names no rule under a rule of its own, which the chapter must keep.
      const { rule } = workspace.game.value.position.value;
      const file = new File([await writeCollection(games)], `${title}.sgf`);
      const id = picked ?? (await newStudy(name));
      await startImport(id, file, games.some((game) => game.rule || game.foreign_rule) ? {} : { rule });
      const error = imports.peek()[id]?.error;
      if (!error) return route(studyPath(id));
      setImport(id);
      throw error;
    });

  return (
    <FormDialog title={t("analysis.toStudy")} action={t("analysis.save")} submit={save} onClose={onClose}>
      <p class="detail">{count > 1 ? t("toStudy.allGames", { count }) : t("toStudy.explain")}</p>
      {own.length > 0 && (
        <SelectField
          label={t("toStudy.study")}
          values={own.map(({ id }) => id)}
          nameOf={(id) => own.find((study) => study.id === id)?.name ?? ""}
          none={t("studies.new")}
          value={picked}
          onChange={setPicked}
        />
      )}
      {!picked && <NameField label={t("study.name")} value={name} onChange={setName} />}
    </FormDialog>
  );
}

export function FindInStudies({ position, onClose }: { position: Position; onClose(): void }) {
  return (
    <Dialog title={t("analysis.findInStudies")} onClose={onClose}>
      <p class="detail">{t("elsewhere.explain")}</p>
      <Places position={position} />
    </Dialog>
  );
}

export function OpenAsStudy({ large: { content, options }, onClose }: { large: LargeFile; onClose(): void }) {
  const { route } = useLocation();
  function show(id: string): void {
    onClose();
    route(studyPath(id));
  }
  return (
    <ImportDialog
      file={content instanceof File ? content : new File([content], t("import.pasted"))}
      options={options}
      reason={t("import.large")}
      onStarted={show}
      onClose={onClose}
    />
  );
}
