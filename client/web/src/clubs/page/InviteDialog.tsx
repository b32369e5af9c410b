import { useCallback } from "preact/hooks";
import type { ClubView } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { useFresh } from "../../ui/fresh";
import { ShareLink } from "../../ui/ShareLink";
import { api } from "../api";
import { clubChanges, clubPath } from "../own";
import { t } from "../texts";

export function InviteDialog({ club: { id, entry }, onClose }: { club: ClubView; onClose(): void }) {
  const { attempt, error } = useAttempt();
  const load = useCallback(async () => (entry === "open" ? null : (await api.code(id)).code), [id, entry]);
  const { value: code, error: noCode } = useFresh(load, clubChanges.value);
  const link = `${location.origin}${clubPath(id)}${code ? `?${new URLSearchParams({ code })}` : ""}`;

  async function changeCode(): Promise<void> {
    const question = { question: t("club.newCodeSure"), detail: t("club.newCodeMeans") };
    if (await confirm({ ...question, action: t("club.changeCode") })) await api.changeCode(id);
  }

  return (
    <Dialog title={t("club.inviteTitle")} onClose={onClose}>
      {code === undefined ? (
        !noCode && <p class="empty loading">{t("app.loading")}</p>
      ) : (
        <ShareLink label={t("club.link")} link={link} />
      )}
      {code && (
        <div class="heading">
          <p>
            {t("club.code")} <b class="entry-code">{code}</b>
          </p>
          <button type="button" onClick={() => attempt(changeCode)}>
            {t("club.newCode")}
          </button>
        </div>
      )}
      <ErrorMessage error={error ?? noCode} />
    </Dialog>
  );
}
