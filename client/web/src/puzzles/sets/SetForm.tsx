import { useState } from "preact/hooks";
import type { SetView } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { TextField } from "../../ui/fields";
import { useLimits } from "./api";
import { t } from "./texts";

interface Props {
  set?: SetView;
  onSave(title: string, description: string): Promise<unknown>;
}

/** The title and the description of a new set, or of one that exists. */
export function SetForm({ set, onSave }: Props) {
  const [title, setTitle] = useState(set?.title ?? "");
  const [description, setDescription] = useState(set?.description ?? "");
  const { onSubmit, isBusy, error } = useAttempt();
  const limits = useLimits();
  return (
    <form class="stack" onSubmit={onSubmit(() => onSave(title, description))}>
      <TextField
        label={t("set.title")}
        required
        value={title}
        longest={limits?.title_length.max}
        onChange={setTitle}
      />
      <TextField
        label={t("set.description")}
        rows={3}
        value={description}
        longest={limits?.description_length.max}
        onChange={setDescription}
      />
      <ErrorMessage error={error} />
      <button type="submit" class="primary" aria-disabled={isBusy}>
        {t(set ? "set.save" : "set.make")}
      </button>
    </form>
  );
}
