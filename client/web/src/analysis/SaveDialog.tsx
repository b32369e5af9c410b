import { useState } from "preact/hooks";
import { t } from "../i18n";
import type { Format } from "../net/rest";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { FileError } from "./FileError";

const SUFFIXES: Record<Format, string> = { sgf: "sgf", psq: "psq", c5: "txt", moves: "txt", svg: "svg" };

interface Props {
  name: string;
  /** What each format will hold. */
  explanation?: string;
  write(format: Format): Promise<Blob>;
  onClose(): void;
}

export function SaveDialog({ name, explanation, write, onClose }: Props) {
  const [error, setError] = useState<unknown>();
  const [isSaving, setSaving] = useState(false);

  async function save(format: Format): Promise<void> {
    setSaving(true);
    download(`${name}.${SUFFIXES[format]}`, await write(format));
    onClose();
  }

  return (
    <Dialog title={t("save.title")} onClose={onClose}>
      {explanation && <p class="detail">{explanation}</p>}
      {(Object.keys(SUFFIXES) as Format[]).map((format) => (
        <button
          key={format}
          type="button"
          class={format === "sgf" ? "primary" : undefined}
          aria-disabled={isSaving}
          onClick={() =>
            isSaving ||
            save(format)
              .catch(setError)
              .finally(() => setSaving(false))
          }
        >
          {t(`format.${format}`)}
        </button>
      ))}
      <FileError error={error} />
    </Dialog>
  );
}
