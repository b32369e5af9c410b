import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { type Format, rest } from "../net/rest";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { titleOf } from "./About";
import { lay, mayClear, unreadable } from "./desk";
import { linkTo } from "./link";
import { OpenDialog } from "./OpenDialog";
import { SaveDialog } from "./SaveDialog";
import { Study } from "./study";
import { endOf, pathTo } from "./tree";

/** Bringing a game to the board, and taking it away. */
export function Commands({ study, onSetUp }: { study: Study; onSetUp(): void }) {
  const { route } = useLocation();
  const [dialog, setDialog] = useState<"open" | "save" | "share">();
  const position = study.position.value;

  function close(): void {
    setDialog(undefined);
    unreadable.value = undefined;
  }

  function leaveLink(): void {
    close();
    route("/analysis", true);
  }

  // SGF keeps the tree. A picture shows the position on the board, and the others the line being looked at.
  async function write(format: Format): Promise<Blob> {
    const line = format === "svg" ? pathTo(study.current) : study.line.value;
    const nodes = line.map(({ children: _, ...step }, index) => ({
      ...step,
      parent: index ? index - 1 : null,
    }));
    const result = line.at(-1) === endOf(study.root) ? {} : { winner: null, reason: null };
    const file = await rest.writeRecord(
      format === "sgf" ? study.record : { ...study.about.value, ...result, nodes },
      format,
    );
    if (format === "sgf") study.isUnsaved = false;
    return file;
  }

  const actions = {
    new: () => {
      if (!mayClear()) return;
      lay(new Study({ size: position.size, rule: position.rule }));
      leaveLink();
    },
    open: () => setDialog("open"),
    save: () => setDialog("save"),
    share: () => setDialog("share"),
    setUp: onSetUp,
  };
  return (
    <>
      <div class="buttons">
        {(Object.keys(actions) as (keyof typeof actions)[]).map((name) => (
          <button key={name} type="button" onClick={actions[name]}>
            {t(`analysis.${name}`)}
          </button>
        ))}
      </div>
      {(dialog === "open" || !!unreadable.value) && <OpenDialog onOpened={leaveLink} onClose={close} />}
      {dialog === "save" && (
        <SaveDialog name={titleOf(study.about.value) || "wuzi"} write={write} onClose={close} />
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
