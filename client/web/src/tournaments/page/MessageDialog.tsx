import { useState } from "preact/hooks";
import { useAttempt } from "../../ui/attempt";
import { Dialog } from "../../ui/Dialog";
import { useLoaded } from "../../ui/hooks";
import { api } from "../api";
import { Refusal } from "../Refusal";
import { t } from "../texts";

export function MessageDialog({ id, onClose }: { id: string; onClose(): void }) {
  const [text, setText] = useState("");
  const { onSubmit, error } = useAttempt();
  const longest = useLoaded(api.catalog).value?.message_length.max;
  return (
    <Dialog title={t("direct.message")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(() => api.postMessage(id, text).then(onClose))}>
        <label>
          {t("direct.messageMeans")}
          <textarea
            required
            rows={3}
            maxLength={longest}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary" disabled={!text.trim()}>
          {t("direct.post")}
        </button>
        <Refusal error={error} />
      </form>
    </Dialog>
  );
}
