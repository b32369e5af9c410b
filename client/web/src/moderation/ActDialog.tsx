import { useState } from "preact/hooks";
import type { Act, UserView } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { notify } from "../state/notices";
import { useAttempt } from "../ui/attempt";
import { CopyField } from "../ui/CopyField";
import { confirm } from "../ui/confirm";
import { Dialog, showDialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { nameOf } from "../ui/users";
import { GRAVE } from "./acts";
import { api } from "./api";
import { DAY, DurationField, HOUR, NoteField } from "./fields";
import { actsTried } from "./stamp";
import { t } from "./texts";
import "./dialogs.css";

interface Props {
  /** The act as far as it is known before the moderator has filled in the rest. */
  act: Act;
  user?: UserView;
}

export const showAct = (props: Props) => showDialog((close) => <ActDialog {...props} onClose={close} />);

export function ActButton({ label, ...props }: Props & { label?: string }) {
  return (
    <button
      type="button"
      class={props.act.act === "ban" ? "grave" : undefined}
      onClick={() => showAct(props)}
    >
      {label ?? t(`act.${props.act.act}`)}
    </button>
  );
}

function ActDialog({ act: given, user, onClose }: Props & { onClose(): void }) {
  const kind = given.act;
  const [reason, setReason] = useState("");
  const [minutes, setMinutes] = useState<number | null>(DAY);
  const [newName, setNewName] = useState(given.name ?? "");
  const [password, setPassword] = useState<string>();
  const { onSubmit, isBusy, error } = useAttempt();
  // The name stays as it was when the dialog opened, though the act may change it.
  const [name] = useState(nameOf(user));
  const title = t(`act.${kind}.title`, { name });
  const isGrave = GRAVE.includes(kind);

  async function submit(): Promise<void> {
    const question = {
      question: newName.trim() ? t("act.rename.sure", { name, newName }) : t("act.sure", { title }),
      detail: t(`act.${kind}.means`),
      action: t(`act.${kind}`),
    };
    if (isGrave && !(await confirm(question))) return;
    const act: Act = { ...given, reason };
    if (kind === "mute") act.minutes = minutes;
    if (kind === "rename") act.name = newName.trim() || null;
    if (kind !== "void" && kind !== "dismiss") act.user = user?.id;
    const done = await api.act(act).finally(() => actsTried.value++);
    if (done.password) return setPassword(done.password);
    notify(t(`act.${kind}.done`, { name, newName: done.entry.detail ?? "" }));
    onClose();
  }

  if (password) {
    return (
      <Dialog title={title} onClose={onClose}>
        <p role="status">{t("act.reset_password.done", { name })}</p>
        <CopyField label={t("act.password")} text={password} />
      </Dialog>
    );
  }
  const isDismissal = kind === "dismiss";
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(submit)}>
        <p>{t(`act.${kind}.means`)}</p>
        {kind === "mute" && (
          <DurationField
            choices={[HOUR, DAY, 7 * DAY, 30 * DAY, null]}
            value={minutes}
            onChange={setMinutes}
          />
        )}
        {kind === "rename" && (
          <label>
            {t("act.newName")}
            <input
              dir="auto"
              autoComplete="off"
              maxLength={catalog().limits.name_length.max}
              value={newName}
              onInput={(event) => setNewName(event.currentTarget.value)}
            />
          </label>
        )}
        <NoteField
          label={t(isDismissal ? "act.note" : kind === "void" ? "act.reasonForBoth" : "act.reason", { name })}
          required={!isDismissal}
          value={reason}
          onChange={setReason}
        />
        <ErrorMessage error={error} />
        <button
          type="submit"
          class={isGrave ? "danger" : "primary"}
          aria-disabled={isBusy}
          disabled={!isDismissal && !reason.trim()}
        >
          {t(`act.${kind}`)}
          {isGrave && "…"}
        </button>
      </form>
    </Dialog>
  );
}
