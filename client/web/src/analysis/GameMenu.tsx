import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { type Format, rest } from "../net/rest";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { AnalysisGame } from "./analysisGame";
import { titleOf } from "./GameInfo";
import { linkTo } from "./link";
import { OpenDialog } from "./OpenDialog";
import { SaveDialog } from "./SaveDialog";
import { endOf, pathTo } from "./tree";
import { mayDiscard, openError, putOnBoard } from "./workspace";

/** The buttons to start, open, save, share or set up a game. */
export function GameMenu({ game, onSetUp }: { game: AnalysisGame; onSetUp(): void }) {
  const { route } = useLocation();
  const [dialog, setDialog] = useState<"open" | "save" | "share">();
  const position = game.position.value;

  function close(): void {
    setDialog(undefined);
    openError.value = undefined;
  }

  function leaveLink(): void {
    close();
    route("/analysis", true);
  }

  // SGF holds the whole tree, a picture holds the current position, and other formats hold the current line.
  async function write(format: Format): Promise<Blob> {
    const line = format === "svg" ? pathTo(game.current) : game.line.value;
    const fileNodes = line.map(({ children: _, ...node }, index) => ({
      ...node,
      parent: index ? index - 1 : null,
    }));
    const result = line.at(-1) === endOf(game.root) ? {} : { winner: null, reason: null };
    const file = await rest.writeRecord(
      format === "sgf" ? game.record : { ...game.info.value, ...result, nodes: fileNodes },
      format,
    );
    if (format === "sgf") game.isUnsaved = false;
    return file;
  }

  const actions = {
    new: () => {
      if (!mayDiscard()) return;
      putOnBoard(new AnalysisGame({ size: position.size, rule: position.rule }));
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
      {(dialog === "open" || !!openError.value) && <OpenDialog onOpened={leaveLink} onClose={close} />}
      {dialog === "save" && (
        <SaveDialog name={titleOf(game.info.value) || "wuzi"} write={write} onClose={close} />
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
