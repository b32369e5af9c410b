import { useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { FileError } from "../../analysis/FileError";
import { Failure } from "../../net/failure";
import type { Goal, Rule } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { api, editorPath, type SetFile, useLimits } from "./api";
import { GoalField, RuleField } from "./fields";
import { t } from "./texts";

interface Props {
  id: string;
  title: string;
  dropped: File | null;
  onClose(): void;
}

/** What does not fit into the set can go into new ones, a set at a time. */
export function FileDialog({ id, title, dropped, onClose }: Props) {
  const [file, setFile] = useState(dropped);
  const [rule, setRule] = useState<Rule | null>("freestyle");
  const [goal, setGoal] = useState<Goal | null>(null);
  const [rest, setRest] = useState<{ file: SetFile; count: number; part: number }>();
  // A set that was made for the rest is used again, if the file then failed to arrive.
  const spare = useRef<string | undefined>(undefined);
  const { attempt, onSubmit, isBusy, error } = useAttempt();
  const { route } = useLocation();
  const limits = useLimits();

  async function send(to: string, sent: SetFile, part: number): Promise<void> {
    const { entries, left_out } = await api.addFile(to, sent);
    spare.current = undefined;
    if (left_out)
      return setRest({
        file: { ...sent, skip: sent.skip + entries.length },
        count: left_out,
        part: part + 1,
      });
    onClose();
    if (to !== id) route(editorPath(to));
  }

  async function sendRest(): Promise<void> {
    if (!rest) return;
    const ending = ` (${rest.part})`;
    const beginning = [...title].slice(0, (limits?.title_length.max ?? 40) - ending.length).join("");
    spare.current ??= (await api.make(beginning + ending)).id;
    await send(spare.current, rest.file, rest.part);
  }

  const failure =
    error instanceof Failure && error.phrases.length ? (
      <FileError error={error} />
    ) : (
      <ErrorMessage error={error} />
    );
  if (rest) {
    return (
      <Dialog title={t("add.file")} onClose={onClose}>
        <p role="status">{t("add.leftOut", { taken: rest.file.skip, count: rest.count })}</p>
        {failure}
        <button type="button" class="primary" aria-disabled={isBusy} onClick={() => attempt(sendRest)}>
          {t("add.rest", { part: rest.part })}
        </button>
      </Dialog>
    );
  }
  return (
    <Dialog title={t("add.file")} onClose={onClose}>
      <form
        class="stack"
        onSubmit={onSubmit(async () => file && rule && send(id, { body: file, rule, goal, skip: 0 }, 1))}
      >
        <p class="detail">{t("add.fileMeans")}</p>
        {dropped ? (
          <p dir="auto">{dropped.name}</p>
        ) : (
          <label>
            {t("add.choose")}
            <input
              type="file"
              required
              onChange={(event) => setFile(event.currentTarget.files?.[0] ?? null)}
            />
          </label>
        )}
        <RuleField label={t("add.rule")} value={rule} onChange={setRule} />
        <GoalField value={goal} onChange={setGoal} />
        {failure}
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t(isBusy ? "add.reading" : "add.check")}
        </button>
      </form>
    </Dialog>
  );
}
