import { useState } from "preact/hooks";
import { keyOf } from "./address";
import { useLimits } from "./api";
import { isSameText } from "./edits";
import type { OpenChapter } from "./openChapter";
import { t } from "./texts";
import { pathName } from "./words";

/** The comment on the position, and any that were written where another order of moves reaches it. */
export function Comment({ open, mayEdit }: { open: OpenChapter; mayEdit: boolean }) {
  const { comment, transpositions } = open.notes.value;
  const longest = useLimits()?.comment_length.max;
  // The server trims a comment, and must not take away a space that has just been typed.
  const [typed, setTyped] = useState<string>();

  function type(text: string): void {
    setTyped(text);
    open.comment(text);
  }

  function leave(): void {
    setTyped(undefined);
    open.sync.flush();
  }

  return (
    <div class="study-comment">
      <textarea
        dir="auto"
        aria-label={t("study.comment")}
        placeholder={t(mayEdit ? "study.writeComment" : "study.noComment")}
        readOnly={!mayEdit || open.cursor.line.value.length === 0}
        maxLength={longest}
        value={typed !== undefined && isSameText(typed, comment) ? typed : comment}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={leave}
        onKeyDown={(event) => event.key === "Escape" && !event.isComposing && event.currentTarget.blur()}
      />
      {transpositions
        .filter((other) => other.comment)
        .map((other) => (
          <blockquote key={keyOf(other)} class="study-text">
            <span class="detail">{t("study.byOtherOrder", { moves: pathName(other.path) })}</span>
            <p dir="auto">{other.comment}</p>
          </blockquote>
        ))}
    </div>
  );
}
