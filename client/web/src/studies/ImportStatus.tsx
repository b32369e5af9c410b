import { useCallback, useEffect, useState } from "preact/hooks";
import { FileError } from "../analysis/FileError";
import { translate } from "../analysis/phrases";
import { failedWith } from "../net/failure";
import type { StudyView } from "../protocol.generated";
import { me } from "../state/session";
import { useFresh } from "../ui/fresh";
import { ImportDialog } from "./ImportDialog";
import { type Import, imports, importsAtWork, isRunning, setImport } from "./importing";
import { Quota } from "./Quota";
import { t, wordFor } from "./texts";

const POLL_EVERY = 500;
const MOST_NOTES = 5;

/** How far a study's import has got, also after a reload, and then what came of it. */
export function ImportStatus({ study: { id: study, owner } }: { study: StudyView }) {
  const isOwner = owner.id === me.value?.id;
  const own = imports.value[study];
  const [isAtWork, setAtWork] = useState(false);
  const [polls, setPolls] = useState(0);
  const { value: items } = useFresh(
    useCallback(() => importsAtWork(study), [study]),
    polls,
  );
  const isPolling = isAtWork || isRunning(own);
  useEffect(() => setAtWork(!!items?.length), [items]);
  // The next poll waits for the last one's answer, which a slow link would otherwise never deliver.
  // biome-ignore lint/correctness/useExhaustiveDependencies: each answer is a new list
  useEffect(() => {
    if (!isPolling) return;
    const timer = setTimeout(() => setPolls((count) => count + 1), POLL_EVERY);
    return () => clearTimeout(timer);
  }, [isPolling, items]);

  if (own && !isRunning(own)) return <Outcome study={study} isOwner={isOwner} ended={own} />;
  const sending = own && {
    name: own.file.name,
    stage: own.sent < 1 ? "sending" : "waiting",
    done: own.sent % 1,
  };
  const shown = items?.[0] ?? sending;
  if (!shown) return null;
  return (
    <label class="importing">
      <span role="status">{wordFor("import.stage", shown.stage, { name: shown.name })}</span>
      <progress value={shown.done} />
    </label>
  );
}

function Outcome({ study, isOwner, ended }: { study: string; isOwner: boolean; ended: Import }) {
  const { file, options, result, error } = ended;
  const [isAgain, setAgain] = useState(false);
  const notes = [...new Set(result?.notes.map(({ phrases }) => translate(phrases)))].slice(0, MOST_NOTES);
  // An encoding that the user has named gets no note, and may be wrong too.
  if (!error && notes.length === 0 && !options.encoding) return null;
  const replaces = result ?? ended.replaces;
  const close = () => setAgain(false);
  return (
    <div class="offer imported">
      <p role="status">{t(error ? "import.failed" : "import.done", { name: file.name })}</p>
      <FileError
        error={error}
        text={failedWith(error, "record_too_large") ? t("import.tooLarge") : undefined}
      />
      {failedWith(error, "study_quota") && isOwner && <Quota />}
      {notes.map((note) => (
        <p key={note} class="detail">
          {note}
        </p>
      ))}
      <div class="buttons">
        <button type="button" onClick={() => setAgain(true)}>
          {t("import.again")}
        </button>
        <button type="button" onClick={() => setImport(study)}>
          {t("app.close")}
        </button>
      </div>
      {isAgain && (
        <ImportDialog
          study={study}
          file={file}
          options={options}
          replaces={replaces}
          reason={replaces && t("import.replaces")}
          onStarted={close}
          onClose={close}
        />
      )}
    </div>
  );
}
