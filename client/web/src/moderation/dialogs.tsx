// What anybody, and a director or leader, can do about somebody else's behavior.

import { useState } from "preact/hooks";
import type { ChatLine } from "../protocol.generated";
import { renamed } from "../state/renames";
import { useAttempt } from "../ui/attempt";
import { Dialog, showDialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { nameOf } from "../ui/users";
import { ReportForm, type Subject } from "./ReportForm";
import { SilencedList, SilenceForm } from "./Silencing";
import type { Place } from "./state";
import { t } from "./texts";
import "./dialogs.css";

export function report(subject: Subject): void {
  const { players, ...about } = { players: undefined, ...subject };
  const accused = subject.kind === "name" ? subject : players?.length === 1 ? players[0] : undefined;
  const title = accused ? t(`report.title.${subject.kind}`, { name: nameOf(accused) }) : t("report.game");
  showDialog((close) => (
    <Dialog title={title} onClose={close}>
      <ReportForm about={about} players={players} onSent={close} />
    </Dialog>
  ));
}

export function showSilenced(place: Place): void {
  showDialog((close) => (
    <Dialog title={t("chat.silenced")} onClose={close}>
      <SilencedList place={place} />
    </Dialog>
  ));
}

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
