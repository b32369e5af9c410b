import { useState } from "preact/hooks";
import { t } from "../i18n";
import type { ReadOptions } from "../net/rest";
import { Dialog } from "../ui/Dialog";
import { EarlierWork } from "./EarlierWork";
import { FileError } from "./FileError";
import { ReadOptionFields } from "./selects";
import { openError, openFile } from "./sources";

export function OpenDialog({ onOpened, onClose }: { onOpened(): void; onClose(): void }) {
  const [text, setText] = useState("");
  const [options, setOptions] = useState<ReadOptions>({});
  const [isOpening, setOpening] = useState(false);

  async function open(content?: Blob): Promise<void> {
    if (!content || isOpening) return;
    setOpening(true);
    // Typed text is always UTF-8.
    const isOpen = await openFile(content, content instanceof File ? options : { ...options, encoding: "" });
    setOpening(false);
    if (isOpen) onOpened();
  }

  return (
    <Dialog title={t("open.title")} onClose={onClose}>
      <p class="detail">{t("open.explain")}</p>
      <input
        type="file"
        aria-label={t("open.file")}
        onChange={async ({ currentTarget: field }) => {
          await open(field.files?.[0]);
          field.value = ""; // so that the same file can be tried again with other options
        }}
      />
      <textarea
        rows={4}
        aria-label={t("open.text")}
        placeholder={t("open.text")}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <details open={!!openError.value}>
        <summary class="detail">{t("open.options")}</summary>
        <ReadOptionFields options={options} onChange={setOptions} />
      </details>
      {isOpening && (
        <p class="detail waiting" role="status">
          {t("app.loading")}
        </p>
      )}
      <FileError error={openError.value} />
      <button type="button" class="primary" disabled={!text.trim()} onClick={() => open(new Blob([text]))}>
        {t("open.submit")}
      </button>
      <EarlierWork onOpened={onOpened} />
    </Dialog>
  );
}
