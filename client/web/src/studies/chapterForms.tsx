import { useState } from "preact/hooks";
import type { Position } from "../analysis/link";
import type { ChapterSummary, NewChapter, StudyView } from "../protocol.generated";
import { showError } from "../state/notices";
import { confirm } from "../ui/confirm";
import { TextField } from "../ui/fields";
import { RadioGroup } from "../ui/RadioGroup";
import { api, exportLink } from "./api";
import { changedIn, useVersion } from "./changes";
import { FormDialog } from "./FormDialog";
import { NameField, newChapterOf, type Terms, TermsFields, USUAL_TERMS } from "./fields";
import { t } from "./texts";
import { chapterName } from "./words";

const SOURCES = ["empty", "position", "game"] as const;

/** A game's id, from the address of its page or of its analysis. */
const gameIn = (link: string) =>
  /(?:\/game\/|[?&]game=|^)([\w-]+)(?:[?&#].*)?$/.exec(link.trim())?.[1] ?? link;

interface NewProps {
  study: StudyView;
  /** The chapter on the board, whose terms the new one most likely has. */
  like?: Terms;
  position?: Position;
  /** `moves` lead to the position that it was made from. */
  onMade(chapter: string, moves: string[]): void;
  onClose(): void;
}

export function NewChapterDialog({ study, like = USUAL_TERMS, position, onMade, onClose }: NewProps) {
  const [name, setName] = useState(t("chapter.numbered", { number: study.chapters.length + 1 }));
  const [source, setSource] = useState<(typeof SOURCES)[number]>("empty");
  const [terms, setTerms] = useState(like);
  const [link, setLink] = useState("");

  async function add(): Promise<void> {
    const contents: Record<typeof source, NewChapter> = {
      empty: newChapterOf(terms),
      position: { position, opening: like.opening },
      game: { game: gameIn(link) },
    };
    const { id } = await api.addChapter(study.id, { name, ...contents[source] });
    onMade(id, contents[source].position?.setup?.moves ?? []);
  }

  return (
    <FormDialog title={t("chapter.new")} action={t("chapter.add")} submit={add} onClose={onClose}>
      <NameField label={t("chapter.name")} value={name} onChange={setName} />
      <RadioGroup
        label={t("chapter.source")}
        options={SOURCES.map((value) => ({
          value,
          label: t(`chapter.from.${value}`),
          disabled: value === "position" && !position,
        }))}
        value={source}
        onChange={setSource}
      />
      {source === "empty" && <TermsFields terms={terms} onChange={setTerms} />}
      {source === "game" && (
        <TextField label={t("chapter.gameLink")} required value={link} onChange={setLink} />
      )}
    </FormDialog>
  );
}

interface Props {
  study: StudyView;
  chapter: ChapterSummary;
  onClose(): void;
}

export function ChapterDialog({ study, chapter, onClose }: Props) {
  const [opened] = useState(chapter);
  const [form, setForm] = useState(opened);
  const onVersion = useVersion(study);

  async function save(): Promise<void> {
    await onVersion((version) =>
      api.changeChapter(study.id, chapter.id, { ...changedIn(form, opened), version }),
    );
    onClose();
  }

  async function remove(): Promise<void> {
    // Edits do not bring the list of chapters up to date. One that is made while the user is asked counts.
    const { version } = (await api.study(study.id)).chapters.find(({ id }) => id === chapter.id) ?? chapter;
    const question = t("chapter.deleteSure", { name: chapterName(chapter) });
    if (!(await confirm({ question, detail: t("chapter.deleteDetail"), action: t("chapter.delete") })))
      return;
    await api.deleteChapter(study.id, chapter.id, version);
    onClose();
  }

  const below = (
    <div class="buttons">
      <a class="button" href={exportLink(study.id, chapter.id)} download>
        {t("chapter.export")}
      </a>
      <button type="button" onClick={() => remove().catch(showError)}>
        {t("chapter.delete")}
      </button>
    </div>
  );
  return (
    <FormDialog
      title={chapterName(chapter)}
      action={t("analysis.save")}
      submit={save}
      below={below}
      onClose={onClose}
    >
      <NameField
        label={t("chapter.name")}
        value={form.name}
        onChange={(name) => setForm({ ...form, name })}
      />
      <TermsFields terms={form} isSizeFixed onChange={(terms) => setForm({ ...form, ...terms })} />
    </FormDialog>
  );
}
