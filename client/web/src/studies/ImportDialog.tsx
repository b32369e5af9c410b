import { useEffect, useState } from "preact/hooks";
import { ReadOptionFields } from "../analysis/selects";
import type { ReadOptions } from "../net/rest";
import type { StudyImported } from "../protocol.generated";
import { FormDialog } from "./FormDialog";
import { limitPassedBy, madeForFile, startImport } from "./importing";
import { useNewStudy } from "./NewStudyDialog";
import { t } from "./texts";
import { formatBytes } from "./words";

const LONGEST_NAME = 60;

export function useDroppedFile(onDrop?: (file: File) => void): void {
  useEffect(() => {
    function take(event: DragEvent): void {
      const file = event.dataTransfer?.files[0];
      if (file) onDrop?.(file);
    }
    addEventListener("drop", take);
    return () => removeEventListener("drop", take);
  }, [onDrop]);
}

interface Props {
  /** Without one, the file becomes a new study. */
  study?: string;
  /** A file that has been chosen already. */
  file?: File;
  options?: ReadOptions;
  /** An earlier reading of that file, whose chapters the new ones take the place of. */
  replaces?: StudyImported;
  /** Why this dialog has come up, if the user did not ask for it. */
  reason?: string;
  onStarted(study: string): void;
  onClose(): void;
}

export function ImportDialog({ study, file: given, reason, onStarted, onClose, ...props }: Props) {
  const [file, setFile] = useState(given);
  const [text, setText] = useState("");
  const [options, setOptions] = useState(props.options ?? {});
  const [passed, setPassed] = useState<number>();
  const newStudy = useNewStudy();

  async function start(): Promise<void> {
    const content = file ?? new File([text], t("import.pasted"));
    const limit = await limitPassedBy(content);
    setPassed(limit);
    if (limit) return;
    const stem = content.name.replace(/(?<=.)\.\w+(\.gz)?$/, "");
    const id = study ?? (await newStudy([...stem].slice(0, LONGEST_NAME).join("")));
    if (!study) madeForFile.add(id);
    // Typed text is always UTF-8.
    startImport(id, content, file ? options : { ...options, encoding: "" }, props.replaces);
    onStarted(id);
  }

  const action = t(study ? "import.submit" : "import.asStudy");
  return (
    <FormDialog title={t("import.title")} action={action} submit={start} onClose={onClose}>
      <p class="detail">{reason ?? t("import.explain")}</p>
      {given ? (
        <p dir="auto">{`${given.name} · ${formatBytes(given.size)}`}</p>
      ) : (
        <input
          type="file"
          aria-label={t("open.file")}
          onChange={(event) => setFile(event.currentTarget.files?.[0])}
        />
      )}
      {!file && (
        <textarea
          rows={3}
          required
          aria-label={t("open.text")}
          placeholder={t("open.text")}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      )}
      <details open={!!props.replaces || Object.keys(props.options ?? {}).length > 0}>
        <summary class="detail">{t("open.options")}</summary>
        <ReadOptionFields options={options} onChange={setOptions} />
      </details>
      {passed && (
        <p class="loss" role="alert">
          {t("import.limit", { limit: formatBytes(passed) })}
        </p>
      )}
    </FormDialog>
  );
}
