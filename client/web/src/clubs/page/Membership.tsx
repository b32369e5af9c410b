import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { failedWith } from "../../net/failure";
import type { ClubView } from "../../protocol.generated";
import { me } from "../../state/session";
import { useAttempt } from "../../ui/attempt";
import { CodeField } from "../../ui/CodeField";
import { confirm } from "../../ui/confirm";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { api } from "../api";
import { asPupil, changeOwnPlace } from "../own";
import { t } from "../texts";

export function Joining({ club }: { club: ClubView }) {
  const { query, url } = useLocation();
  const [code, setCode] = useState(query.code ?? "");
  const { onSubmit, isBusy, error } = useAttempt();
  if (!me.value) return null;
  if (asPupil.value?.kept) return <p class="own-part">{t("club.pupilsStay")}</p>;
  if (me.value.guest) {
    return (
      <div class="own-part">
        <p>{t("club.joinNeedsAccount")}</p>
        <div class="with-button">
          <a class="button primary" href={`/signin?${new URLSearchParams({ next: url })}`}>
            {t("account.signIn")}
          </a>
        </div>
      </div>
    );
  }
  const needsCode = club.entry !== "open";

  async function join(): Promise<void> {
    await api.join(club.id, needsCode ? code : undefined).catch((error) => {
      // They have joined in another tab, or the first answer was lost.
      if (!failedWith(error, "already_member")) throw error;
    });
  }

  return (
    <form class="own-part" onSubmit={onSubmit(join)}>
      <p>{t(!needsCode ? "club.mayJoin" : query.code ? "club.invited" : "club.askForCode")}</p>
      <div class="with-button">
        {needsCode && <CodeField label={t("club.code")} value={code} onChange={setCode} />}
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t("club.join")}
        </button>
      </div>
      <ErrorMessage error={error} />
    </form>
  );
}

export function Leaving({ club }: { club: ClubView }) {
  const { attempt, error } = useAttempt();
  const isOnlyLeader = club.role === "leader" && club.leaders.length === 1;
  if (isOnlyLeader || asPupil.value?.club === club.id) return null;

  async function leave(): Promise<void> {
    const question = t("club.leaveSure", { club: club.name });
    const detail = club.entry === "open" ? undefined : t("club.leaveMeans");
    if (await confirm({ question, detail, action: t("club.leave") }))
      await changeOwnPlace(club.id, () => api.leave(club.id));
  }

  return (
    <>
      <button type="button" onClick={() => attempt(leave)}>
        {t("club.leave")}
      </button>
      <ErrorMessage error={error} />
    </>
  );
}
