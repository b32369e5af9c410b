// A comment that the server would not take stays on screen until its writer says what to do with it.

import { useCallback, useState } from "preact/hooks";
import { errorText, Failure } from "../net/failure";
import type { CommentEdit } from "../protocol.generated";
import { me } from "../state/session";
import { useFresh } from "../ui/fresh";
import { isSamePlace, keyOf } from "./address";
import { chapterServer } from "./api";
import { type Edit, isSameText, placeOf } from "./edits";
import type { OpenChapter } from "./openChapter";
import { outboxKey, replaceStored, storedEdits } from "./outbox";
import { t } from "./texts";
import { pathName } from "./words";

interface Props {
  open: OpenChapter;
  study: string;
  chapter: string;
}

export function RefusedComments(props: Props) {
  return (
    <>
      {props.open.outbox.items.value.map(
        ({ edit, refusal }) =>
          refusal &&
          edit.op === "comment" && (
            <Refused key={keyOf(placeOf(edit))} edit={edit} refusal={refusal} {...props} />
          ),
      )}
    </>
  );
}

function Text({ label, text }: { label: string; text: string }) {
  return (
    <blockquote class="study-text">
      <span class="detail">{label}</span>
      <p dir="auto">{text}</p>
    </blockquote>
  );
}

function Refused(props: Props & { edit: Edit & CommentEdit; refusal: Failure["code"] }) {
  const { open, study, chapter, edit, refusal } = props;
  const [place] = useState(placeOf(edit));
  const { value: now, error } = useFresh(
    useCallback(() => chapterServer(study, chapter).view(place), [study, chapter, place]),
    open.sync.latest.value?.version,
  );
  if (!now && !error) return null;
  const isGone = !!now && now.depth < place.path.length;
  const theirs = now && !isGone ? now.comment : edit.was;
  const isConflict = !isSameText(theirs, edit.was);
  const save = (text: string) => () => open.settle(edit, { text, was: isGone ? "" : theirs });
  const why = isConflict
    ? t("refused.conflict")
    : isGone
      ? t("refused.gone")
      : errorText(new Failure(refusal));
  return (
    <div class="offer refused" role="alert">
      <p>{why}</p>
      {isConflict && <Text label={t("refused.theirs")} text={theirs || t("study.noComment")} />}
      {!isSamePlace(place, open.cursor.place) && (
        <Text label={t("refused.yours", { moves: pathName(place.path) })} text={edit.text} />
      )}
      <div class="buttons">
        {isConflict && theirs && (
          <button type="button" class="primary" onClick={save(`${theirs}\n\n${edit.text}`)}>
            {t("refused.keepBoth")}
          </button>
        )}
        <button type="button" onClick={save(edit.text)}>
          {t(isConflict ? "refused.keepMine" : isGone ? "refused.restore" : "app.retry")}
        </button>
        <button type="button" onClick={() => open.settle(edit)}>
          {t("refused.discard")}
        </button>
      </div>
    </div>
  );
}

/** Unsaved comments on chapters that the user can no longer open, so that they can be copied. */
export function StrandedComments({ study, chapters }: { study: string; chapters: { id: string }[] }) {
  const key = outboxKey(me.value?.id, study);
  const [, setDiscarded] = useState({});
  const stranded = storedEdits(key).filter(({ chapter }) => !chapters.some(({ id }) => id === chapter));
  const comments = stranded.flatMap(({ edit }) => (edit.op === "comment" ? edit : []));
  if (comments.length === 0) return null;
  function discard(): void {
    replaceStored(key, stranded);
    setDiscarded({});
  }
  return (
    <div class="offer refused stranded" role="alert">
      <p>{t("refused.stranded")}</p>
      {comments.map((edit) => (
        <Text
          key={edit.id}
          label={t("refused.yours", { moves: pathName(placeOf(edit).path) })}
          text={edit.text}
        />
      ))}
      <button type="button" onClick={discard}>
        {t("refused.discard")}
      </button>
    </div>
  );
}
