import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { ClubView } from "../protocol.generated";
import { notify } from "../state/notices";
import { useAttempt } from "../ui/attempt";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { RadioGroup } from "../ui/RadioGroup";
import { api } from "./api";
import { changeOwnPlace } from "./own";
import { t } from "./texts";

export function CloseDialog({ club, onClose }: { club: ClubView; onClose(): void }) {
  const { route } = useLocation();
  const { onSubmit, isBusy, error } = useAttempt();
  const [pupils, setPupils] = useState<"release" | "delete">();
  const count = club.rules?.pupil_count ?? 0;

  async function close(): Promise<void> {
    await changeOwnPlace(club.id, () => api.close(club.id, { pupils }, count));
    notify(t("club.closed", { club: club.name }));
    route("/clubs", true);
  }

  return (
    <Dialog title={t("club.closeSure", { club: club.name })} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(close)}>
        <p>{t("club.closeMeans")}</p>
        {count > 0 && (
          <RadioGroup
            label={t("club.closePupils", { count })}
            options={(["release", "delete"] as const).map((value) => ({ value, label: t(`class.${value}`) }))}
            value={pupils}
            onChange={setPupils}
          />
        )}
        {pupils && <p class="hint">{t(`class.${pupils}Means`)}</p>}
        <ErrorMessage error={error} />
        <div class="buttons">
          <button type="button" onClick={onClose}>
            {t("confirm.cancel")}
          </button>
          <button type="submit" class="danger" disabled={count > 0 && !pupils} aria-disabled={isBusy}>
            {t("club.close")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
