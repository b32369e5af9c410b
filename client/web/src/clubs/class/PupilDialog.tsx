import { useState } from "preact/hooks";
import type { PupilView } from "../../protocol.generated";
import { catalog } from "../../state/catalog";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { api } from "../api";
import { changePapers, papersOf } from "../papers";
import { t } from "../texts";
import { type ClassProps, resetErrorText, usePasswords } from "./passwords";
import { SavedCheckbox } from "./SavedCheckbox";
import { shownName } from "./sorting";

export function PupilDialog({
  pupil,
  onClose,
  ...props
}: ClassProps & { pupil: PupilView; onClose(): void }) {
  const { id, rules } = props.club;
  const { resetPasswords } = usePasswords(props);
  const [saving, resetting] = [useAttempt(), useAttempt()];
  const [realName, setRealName] = useState(pupil.real_name);
  const { name } = pupil;

  const rename = () => api.editPupil(id, name, { real_name: realName }).then(onClose);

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
    if (!(await isSure("release"))) return;
    await api.releasePupil(id, name);
    // The slip may be the only copy of a password that still works. Only its real name goes.
    const slips = papersOf(id).slips.map((slip) => (slip.name === name ? { ...slip, real_name: "" } : slip));
    changePapers(id, { slips });
    onClose();
  }

  async function remove(): Promise<void> {
    if (!(await isSure("delete"))) return;
    await api.deletePupil(id, name);
    changePapers(id, { slips: papersOf(id).slips.filter((slip) => slip.name !== name) });
    onClose();
  }

  return (
    <Dialog title={name} onClose={onClose}>
      <form class="stack" onSubmit={saving.onSubmit(rename)}>
        <label>
          {t("class.realName")}
          <input
            autoComplete="off"
            value={realName}
            onInput={(event) => setRealName(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary" aria-disabled={saving.isBusy}>
          {t("class.saveRealName")}
        </button>
      </form>
      <hr />
      {catalog().site.chat && (
        <>
          <SavedCheckbox settings={pupil} name="chat" save={(chat) => api.editPupil(id, name, { chat })}>
            {t("class.mayChat")}
          </SavedCheckbox>
          {!rules?.pupils_chat && <p class="hint">{t("class.chatOffForAll")}</p>}
        </>
      )}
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
