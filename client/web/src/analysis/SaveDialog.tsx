import { useState } from "preact/hooks";
import { t } from "../i18n";
import type { Format } from "../net/rest";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";

const SUFFIXES: Record<Format, string> = { sgf: "sgf", psq: "psq", c5: "txt", moves: "txt", svg: "svg" };

interface Props {
  name: string;
  write(format: Format): Promise<Blob>;
  onClose(): void;
}

export function SaveDialog({ name, write, onClose }: Props) {
  const [error, setError] = useState<unknown>();

  async function save(format: Format): Promise<void> {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await write(format));
    link.download = `${name}.${SUFFIXES[format]}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    onClose();
  }

  return (
    <Dialog title={t("save.title")} onClose={onClose}>
      {(Object.keys(SUFFIXES) as Format[]).map((format) => (
        <button
          key={format}
          type="button"
          class={format === "sgf" ? "primary" : undefined}
          onClick={() => save(format).catch(setError)}
        >
          {t(`format.${format}`)}
        </button>
      ))}
      <ErrorMessage error={error} />
    </Dialog>
  );
}
