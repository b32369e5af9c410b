// What anybody, and a director or leader, can do about somebody else's behavior.

import { useState } from "preact/hooks";
import type { ChatLine } from "../protocol.generated";
import { renamed } from "../state/renames";
import { useAttempt } from "../ui/attempt";
import { Dialog, showDialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { nameOf } from "../ui/users";
import { showAct } from "./ActDialog";
import { NameForm } from "./fields";
import { ReportForm, type Subject } from "./ReportForm";
import { SilencedList, SilenceForm } from "./Silencing";
import type { Place } from "./state";
import { t } from "./texts";
import "./dialogs.css";

/** `note` is what the note begins as. */
export function report(subject: Subject, note?: string): void {
  const { players, ...about } = { players: undefined, ...subject };
  const accused = subject.kind === "name" ? subject : players?.length === 1 ? players[0] : undefined;
  const title = accused ? t(`report.title.${subject.kind}`, { name: nameOf(accused) }) : t("report.game");
  showDialog((close) => (
    <Dialog title={title} onClose={close}>
      <ReportForm about={about} players={players} firstNote={note} onSent={close} />
    </Dialog>
  ));
}

export function showSilenced(place: Place): void {
  showDialog((close) => <SilencedDialog place={place} onClose={close} />);
}

/** A name will do for somebody who is rude in a game's chat, where a director has no flag to silence them by. */
function SilencedDialog({ place, onClose }: { place: Place; onClose(): void }) {
  const [tries, setTries] = useState(0);
  async function silence(name: string): Promise<void> {
    await showDialog((close) => (
      <Dialog title={t("act.silence.title", { name })} onClose={close}>
        <SilenceForm place={place} name={name} onDone={close} />
      </Dialog>
    ));
    setTries((tries) => tries + 1);
  }
  return (
    <Dialog title={t("chat.silenced")} onClose={onClose}>
      <SilencedList key={tries} place={place} />
      <p class="detail">{t("silence.how")}</p>
      <NameForm action={t("silence.open")} onName={silence} />
    </Dialog>
  );
}

export const voidGame = (game: string) => showAct({ act: { act: "void", game } });

interface LineProps {
  line: ChatLine;
  place: Place;
  maySilence?: boolean;
  onBlock(line: ChatLine): Promise<void>;
}

export function actOnLine(props: LineProps): void {
  showDialog((close) => <LineDialog {...props} onClose={close} />);
}

function LineDialog({ line, place, maySilence, onBlock, onClose }: LineProps & { onClose(): void }) {
  const [isSilencing, setSilencing] = useState(false);
  const { attempt, error } = useAttempt();
  const name = nameOf(line);
  return (
    <Dialog title={t(isSilencing ? "act.silence.title" : "report.title.line", { name })} onClose={onClose}>
      <blockquote dir="auto">{line.text}</blockquote>
      {isSilencing ? (
        <SilenceForm place={place} name={renamed(line).name} onDone={onClose} />
      ) : (
        <>
          <ReportForm about={{ kind: "line", place: place.kind, line: line.id }} onSent={onClose} />
          <ul class="rows other-ways">
            {maySilence && (
              <li>
                <span class="detail">{t("silence.offer")}</span>
                <button type="button" onClick={() => setSilencing(true)}>
                  {t("silence.open")}
                </button>
              </li>
            )}
            <li>
              <span class="detail">{t("report.blockMeans")}</span>
              <button type="button" onClick={() => attempt(() => onBlock(line).then(onClose))}>
                {t("block.block")}
              </button>
            </li>
          </ul>
          <ErrorMessage error={error} />
        </>
      )}
    </Dialog>
  );
}
