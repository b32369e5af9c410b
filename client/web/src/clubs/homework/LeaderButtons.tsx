import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { HomeworkView } from "../../protocol.generated";
import { editorPath } from "../../puzzles/sets/api";
import { localTime } from "../../tournaments/plan/draft";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { ShareLink } from "../../ui/ShareLink";
import { clubPath } from "../own";
import { api, homeworkPath } from "./api";
import { DueField } from "./DueField";
import { t } from "./texts";

export function LeaderButtons({ homework }: { homework: HomeworkView }) {
  const { id, club, set, outdated } = homework;
  const [dialog, setDialog] = useState<"due" | "share">();
  const { attempt, error } = useAttempt();
  const { route } = useLocation();
  const close = () => setDialog(undefined);
  const isSure = (act: "update" | "withdraw") =>
    confirm({
      question: t(`homework.${act}Sure`),
      detail: t(`homework.${act}Means`),
      action: t(`homework.${act}It`),
    });
  const update = async () => (await isSure("update")) && api.change(id, { update: true });
  const withdraw = async () =>
    (await isSure("withdraw")) && api.withdraw(id).then(() => route(clubPath(club), true));
  return (
    <>
      <div class="buttons">
        <button type="button" onClick={() => setDialog("share")}>
          {t("homework.share")}
        </button>
        <button type="button" onClick={() => setDialog("due")}>
          {t("homework.changeDue")}
        </button>
        {set && (
          <a class="button" href={editorPath(set)}>
            {t("homework.openSet")}
          </a>
        )}
        <button type="button" onClick={() => attempt(withdraw)}>
          {t("homework.withdraw")}
        </button>
      </div>
      {outdated && (
        <div class="own-part active">
          <p>{t("homework.outdated")}</p>
          <button type="button" onClick={() => attempt(update)}>
            {t("homework.update")}
          </button>
        </div>
      )}
      <ErrorMessage error={error} />
      {dialog === "due" && <DueDialog homework={homework} onClose={close} />}
      {dialog === "share" && (
        <Dialog title={t("homework.share")} onClose={close}>
          <p class="detail">{t("homework.shareMeans")}</p>
          <ShareLink label={t("homework.link")} link={`${location.origin}${homeworkPath(id)}`} />
        </Dialog>
      )}
    </>
  );
}

function DueDialog({ homework, onClose }: { homework: HomeworkView; onClose(): void }) {
  const [due, setDue] = useState(localTime(homework.due));
  const { onSubmit, isBusy, error } = useAttempt();
  const save = () => api.change(homework.id, { due: new Date(due).getTime() }).then(onClose);
  return (
    <Dialog title={t("homework.changeDue")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(save)}>
        <DueField value={due} onChange={setDue} />
        <ErrorMessage error={error} />
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t("homework.saveDue")}
        </button>
      </form>
    </Dialog>
  );
}
