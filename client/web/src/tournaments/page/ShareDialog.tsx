import type { TournamentView } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { ShareLink } from "../../ui/ShareLink";
import { api } from "../api";
import { useEntryLink } from "../entryLink";
import { Refusal } from "../Refusal";
import { t } from "../texts";
import { directs } from "../watching";

export function ShareDialog({ view, onClose }: { view: TournamentView; onClose(): void }) {
  const { link, code } = useEntryLink(view);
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
      <ShareLink label={t("tournament.link")} link={link} />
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
