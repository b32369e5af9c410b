import { useState } from "preact/hooks";
import type { PupilChanges, PupilView } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { api } from "../api";
import { changePapers, papersOf } from "../papers";
import { t } from "../texts";
import { type ClassProps, resetErrorText, usePasswords } from "./passwords";
import { shownName } from "./sorting";

export function PupilDialog({
  pupil,
  onClose,
  ...props
}: ClassProps & { pupil: PupilView; onClose(): void }) {
  const { id, rules } = props.club;
  const { resetPasswords } = usePasswords(props);
  const [saving, resetting] = [useAttempt(), useAttempt()];
  const [typed, setTyped] = useState<PupilChanges>({});
  const { name, real_name, chat } = { ...pupil, ...typed };

  const isSure = (act: "reset" | "release" | "delete") =>
    confirm({
      question: t(`class.${act}Sure`, { name: shownName(pupil) }),
      detail: t(`class.${act}Means`),
      action: t(`class.${act}`),
    });

  async function reset(): Promise<void> {
    if (await isSure("reset")) await resetPasswords([pupil]);
  }

  async function release(): Promise<void> {
    if (await isSure("release")) await api.releasePupil(id, name).then(onClose);
  }

  async function remove(): Promise<void> {
    if (!(await isSure("delete"))) return;
    await api.deletePupil(id, name);
    changePapers(id, { slips: papersOf(id).slips.filter((slip) => slip.name !== name) });
    onClose();
  }

  return (
    <Dialog title={name} onClose={onClose}>
      <form class="stack" onSubmit={saving.onSubmit(() => api.editPupil(id, name, typed).then(onClose))}>
        <label>
          {t("class.realName")}
          <input
            autoComplete="off"
            value={real_name}
            onInput={(event) => setTyped({ ...typed, real_name: event.currentTarget.value })}
          />
        </label>
        <label class="checkbox">
          <input type="checkbox" checked={chat} onChange={() => setTyped({ ...typed, chat: !chat })} />
          {t("class.mayChat")}
        </label>
        {!rules?.pupils_chat && <p class="hint">{t("class.chatOffForAll")}</p>}
        <button type="submit" class="primary" aria-disabled={saving.isBusy}>
          {t("club.save")}
        </button>
      </form>
      <hr />
      <button type="button" aria-disabled={resetting.isBusy} onClick={() => resetting.attempt(reset)}>
        {t("class.reset")}
      </button>
      <div class="buttons">
        <button type="button" onClick={() => saving.attempt(release)}>
          {t("class.release")}
        </button>
        <button type="button" class="loss" onClick={() => saving.attempt(remove)}>
          {t("class.delete")}
        </button>
      </div>
      <ErrorMessage error={saving.error} />
      <ErrorMessage error={resetting.error} text={resetErrorText(resetting.error)} />
    </Dialog>
  );
}
