import type { TournamentView } from "../../protocol.generated";
import { CopyField } from "../../ui/CopyField";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { QrCode } from "../../ui/QrCode";
import { api } from "../api";
import { useEntryLink } from "../entryLink";
import { Refusal, useAttempt } from "../Refusal";
import { t } from "../texts";
import { directs } from "../watching";

export function ShareDialog({ view, onClose }: { view: TournamentView; onClose(): void }) {
  const { link, code, isLocal } = useEntryLink(view);
  const { attempt, error } = useAttempt();
  async function changeCode(): Promise<void> {
    const question = {
      question: t("direct.newCodeSure"),
      detail: t("direct.newCodeMeans"),
      action: t("direct.changeCode"),
    };
    if (await confirm(question)) await api.changeCode(view.id);
  }
  return (
    <Dialog title={t("tournament.shareTitle")} onClose={onClose}>
      <QrCode text={link} />
      <CopyField label={t("tournament.link")} text={link} />
      {isLocal && <p class="detail">{t("tournament.localLink")}</p>}
      {code && (
        <div class="heading">
          <p>
            {t("tournament.code")} <b class="entry-code">{code}</b>
          </p>
          {directs(view) && (
            <button type="button" onClick={() => attempt(changeCode)}>
              {t("direct.newCode")}
            </button>
          )}
        </div>
      )}
      <Refusal error={error} />
    </Dialog>
  );
}
