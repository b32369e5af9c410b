import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { onDemand } from "../app/onDemand";
import { t } from "../i18n";
import { type Format, rest } from "../net/rest";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { writeCollection } from "./collection";
import { draftOf } from "./draft";
import { linkTo } from "./link";
import { titleOf } from "./names";
import { OpenDialog } from "./OpenDialog";
import { SaveDialog } from "./SaveDialog";
import { largeFile, openError, openNew } from "./sources";
import { endOf } from "./tree";
import type { Workspace } from "./workspace";

const nothing = () => null;
const studies = () => import("../studies/fromAnalysis");
const SaveToStudy = onDemand(async () => (await studies()).SaveToStudy, nothing);
const FindInStudies = onDemand(async () => (await studies()).FindInStudies, nothing);
const OpenAsStudy = onDemand(async () => (await studies()).OpenAsStudy, nothing);

/** The buttons to start, open, save, share or set up a game. */
export function GameMenu({ workspace }: { workspace: Workspace }) {
  const game = workspace.game.value;
  const { route } = useLocation();
  const [dialog, setDialog] = useState<"open" | "save" | "share" | "toStudy" | "findInStudies">();
  const position = game.position.value;

  function close(): void {
    setDialog(undefined);
    openError.value = undefined;
    largeFile.value = undefined;
  }

  function leaveLink(): void {
    close();
    route("/analysis", true);
  }

  function write(format: Format): Promise<Blob> {
    if (format === "sgf") return workspace.save(writeCollection);
    return rest.writeRecord(game.recordUpTo(format === "svg" ? game.current : game.lastToSave), format);
  }

  function explainSaving(): string {
    const count = workspace.contents.games.length;
    const sgf = count > 1 ? t("save.allGames", { count }) : "";
    return `${sgf} ${t(game.lastToSave === endOf(game.root) ? "save.mainLine" : "save.variation")}`;
  }

  const actions = {
    new: async () => (await openNew({ size: position.size, rule: position.rule })) && leaveLink(),
    open: () => setDialog("open"),
    save: () => setDialog("save"),
    share: () => setDialog("share"),
    setUp: () => {
      workspace.draft.value = draftOf(position);
    },
    toStudy: () => setDialog("toStudy"),
    findInStudies: () => setDialog("findInStudies"),
  };
  return (
    <>
      <div class="buttons game-menu">
        {(Object.keys(actions) as (keyof typeof actions)[]).map((name) => (
          <button key={name} type="button" onClick={actions[name]}>
            {t(`analysis.${name}`)}
          </button>
        ))}
      </div>
      {largeFile.value ? (
        <OpenAsStudy large={largeFile.value} onClose={close} />
      ) : (
        (dialog === "open" || !!openError.value) && <OpenDialog onOpened={leaveLink} onClose={close} />
      )}
      {dialog === "toStudy" && <SaveToStudy workspace={workspace} onClose={close} />}
      {dialog === "findInStudies" && <FindInStudies position={position} onClose={close} />}
      {dialog === "save" && (
        <SaveDialog
          name={titleOf(game.info.value) || "wuzi"}
          explanation={explainSaving()}
          write={write}
          onClose={close}
        />
      )}
      {dialog === "share" && (
        <Dialog title={t("share.title")} onClose={close}>
          <p class="detail">{t("share.explain")}</p>
          <CopyField label={t("share.link")} text={linkTo(position)} />
        </Dialog>
      )}
    </>
  );
}
