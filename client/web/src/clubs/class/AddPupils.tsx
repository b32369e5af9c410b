import { useCallback, useEffect, useState } from "preact/hooks";
import { Failure } from "../../net/failure";
import { useAttempt } from "../../ui/attempt";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { useLoaded } from "../../ui/hooks";
import { api, type ClassList, type ListOptions } from "../api";
import { changePapers, papersOf } from "../papers";
import { t } from "../texts";
import { ListPreview, Problems, ReadingOptions } from "./ListPreview";
import { type ClassProps, isMakingPupils, usePasswords } from "./passwords";
import { answersTo } from "./problems";

export function AddPupils(props: ClassProps) {
  const { id, entry } = props.club;
  const { attempt, error } = useAttempt();
  if (entry !== "open") return <ListForm {...props} />;
  return (
    <>
      <div class="own-part">
        <p>{t("error.class_needs_code")}</p>
        <button type="button" class="primary" onClick={() => attempt(() => api.edit(id, { entry: "code" }))}>
          {t("list.useCode")}
        </button>
      </div>
      <ErrorMessage error={error} />
    </>
  );
}

/** A file that is dropped anywhere on the page. Other screens would open it as a game record. */
function useDroppedFile(onFile: (file: File) => void): void {
  useEffect(() => {
    function onDrop(event: DragEvent): void {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      onFile(file);
    }
    addEventListener("drop", onDrop, true);
    return () => removeEventListener("drop", onDrop, true);
  }, [onFile]);
}

function ListForm(props: ClassProps) {
  const { id } = props.club;
  const { text } = papersOf(id);
  const { value: limits } = useLoaded(api.catalog);
  const { attempt, error } = useAttempt();
  const [options, setOptions] = useState<ListOptions>({});
  /** The list as it was when it was handed in to be checked. */
  const [list, setList] = useState<ClassList>();
  const file = list?.body instanceof File ? list.body : undefined;
  // What was wrong stays in sight while it is being mended.
  const isOutdated = !!list && !file && list.body !== text;

  function check(body: Blob | string, options: ListOptions): void {
    setOptions(options);
    setList({ body, options: typeof body === "string" ? { ...options, encoding: "utf-8" } : options });
  }

  const takeFile = (chosen: File) =>
    attempt(async () => {
      if (limits && chosen.size > limits.list_bytes.max) throw new Failure("too_large");
      // A copy, so that what is made is what was checked, even if the file is saved again meanwhile.
      check(new File([await chosen.arrayBuffer()], chosen.name), {});
    });
  useDroppedFile(takeFile);

  return (
    <div class="add-pupils">
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          check(text, file ? {} : options);
        }}
      >
        <label>
          {t("list.paste")}
          <textarea
            rows={9}
            wrap="off"
            spellcheck={false}
            autoCapitalize="none"
            placeholder={t("list.example")}
            value={text}
            onInput={(event) => {
              changePapers(id, { text: event.currentTarget.value });
              if (!file) return;
              setOptions({});
              setList(undefined);
            }}
          />
        </label>
        <div class="buttons">
          <button type="submit" class={list && !isOutdated ? undefined : "primary"} disabled={!text.trim()}>
            {t("list.check")}
          </button>
          <label class="button file">
            {t("list.choose")}
            <input
              type="file"
              class="unseen"
              accept=".csv,.tsv,.txt,text/csv,text/plain"
              onChange={({ currentTarget: field }) => {
                if (field.files?.[0]) takeFile(field.files[0]);
                // Otherwise the same file, once mended, could not be chosen again.
                field.value = "";
              }}
            />
          </label>
        </div>
        <ErrorMessage
          error={error}
          text={error instanceof Failure ? t("list.tooLarge") : t("list.unreadable")}
        />
      </form>
      {list ? (
        <div class="stack reading">
          <h2 dir="auto">{file ? t("list.readFile", { file: file.name }) : t("list.read")}</h2>
          <ReadingOptions
            options={options}
            isFile={!!file}
            onChange={(options) => check(file ?? text, options)}
          />
          <Checked
            {...props}
            list={list}
            isOutdated={isOutdated}
            onAnswer={(answer) => check(file ?? text, { ...options, ...answer })}
          />
        </div>
      ) : (
        <ul class="list-help detail">
          <li>{t("list.help.columns")}</li>
          <li>{t("list.help.names")}</li>
          <li>{t("list.help.realOnly")}</li>
          <li>{t("list.help.file")}</li>
          {limits && <li>{t("list.help.limit", { most: limits.pupils.max })}</li>}
        </ul>
      )}
    </div>
  );
}

interface CheckedProps extends ClassProps {
  list: ClassList;
  isOutdated: boolean;
  onAnswer(answer: ListOptions): void;
}

function Checked({ list, isOutdated, onAnswer, ...props }: CheckedProps) {
  const { id } = props.club;
  const { value: preview, error } = useLoaded(useCallback(() => api.preview(id, list), [id, list]));
  const { makePupils } = usePasswords(props);
  const [refused, setRefused] = useState<{ list?: ClassList; error?: unknown }>({});
  // On a phone the reading is below the list, and may be out of sight.
  useEffect(() => {
    if (preview) document.querySelector(".reading")?.scrollIntoView({ block: "nearest" });
  }, [preview]);
  if (!preview)
    return error ? <ErrorMessage error={error} /> : <p class="empty loading">{t("app.loading")}</p>;
  const refusal = refused.list === list ? refused.error : undefined;
  // A name can be taken between the check and the making.
  const late = refusal instanceof Failure ? refusal.phrases : [];
  const problems = late.length > 0 ? late : preview.problems;
  const isBusy = isMakingPupils.value;
  // Made-up names never clash, so nothing else would stop a list from being made twice.
  const inClass = new Set(props.pupils.map(({ real_name }) => real_name));
  const known = preview.items.map(({ real_name }) => real_name).filter((name) => name && inClass.has(name));

  function make(count: number): void {
    if (isMakingPupils.peek()) return;
    setRefused({});
    makePupils(list, count).catch((error) => setRefused({ list, error }));
  }

  return (
    <>
      <Problems problems={problems} />
      {answersTo(preview, list.options).map(({ label, options }) => (
        <button key={label} type="button" class="answer" onClick={() => onAnswer(options)}>
          {t(`list.${label}`)}
        </button>
      ))}
      <ListPreview preview={preview} problems={problems} />
      {known.length > 0 && !isBusy && (
        <p class="loss" role="status">
          {t("list.known", { count: known.length, names: known.slice(0, 5).join(" · ") })}
        </p>
      )}
      {late.length === 0 && <ErrorMessage error={refusal} />}
      {isOutdated && <p class="detail">{t("list.outdated")}</p>}
      {problems.length === 0 && !isOutdated && (
        <button
          type="button"
          class="primary big"
          aria-disabled={isBusy}
          onClick={() => make(preview.items.length)}
        >
          {isBusy ? t("list.making") : t("list.make", { count: preview.items.length })}
        </button>
      )}
    </>
  );
}
