import { useCallback, useState } from "preact/hooks";
import type { Position } from "../analysis/link";
import type { StudyView } from "../protocol.generated";
import { me } from "../state/session";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useThrottled } from "../ui/fresh";
import { useLoaded } from "../ui/hooks";
import { keyOf, placePath } from "./address";
import { api } from "./api";
import type { OpenChapter } from "./openChapter";
import { t } from "./texts";
import { chapterName, moveName, pathName } from "./words";

const SEARCH_EVERY = 500;

interface Props {
  open: OpenChapter;
  study: StudyView;
  chapter: string;
  position: Position;
}

/** The other ways to the position: in this chapter, and in the others that the user has. */
export function Elsewhere({ open, study, chapter, position }: Props) {
  const [isOpen, setOpen] = useState(false);
  const { transpositions } = open.notes.value;
  const isTrying = open.cursor.tried.value.length > 0;
  return (
    <details class="elsewhere" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="detail">
        {t("elsewhere.title")}{" "}
        {transpositions.length > 0 && <span class="badge">⇄ {transpositions.length}</span>}
      </summary>
      <ul class="rows">
        {transpositions.map((other) => (
          <li key={keyOf(other)}>
            <a href={placePath(study.id, chapter, other)}>{pathName(other.path)}</a>
          </li>
        ))}
      </ul>
      {isOpen && (
        <Places
          position={position}
          study={study.owner.id === me.value?.id ? undefined : study.id}
          besides={isTrying ? undefined : chapter}
        />
      )}
    </details>
  );
}

interface PlacesProps {
  position: Position;
  /** Without one, all of the user's own are searched. */
  study?: string;
  /** A chapter to leave out. */
  besides?: string;
}

/** The chapters that have a position, under any symmetry and order of moves. */
export function Places({ position, study, besides }: PlacesProps) {
  const asked = useThrottled(position, SEARCH_EVERY);
  const { value, error } = useLoaded(useCallback(() => api.search(asked, study), [asked, study]));
  if (error) return <ErrorMessage error={error} />;
  if (!value || asked !== position) return <p class="detail loading">{t("app.loading")}</p>;
  const places = value.items.filter(({ chapter }) => chapter !== besides);
  return (
    <>
      <ul class="rows places">
        {places.map((place) => (
          <li key={place.chapter}>
            <div>
              <a href={placePath(place.study, place.chapter, place)} dir="auto">
                {`${place.study_name} · ${chapterName({ name: place.chapter_name })}`}
              </a>
              <span class="detail">{place.continuations.map(moveName).join(" ")}</span>
              <span class="excerpt" dir="auto">
                {place.comment}
              </span>
            </div>
          </li>
        ))}
      </ul>
      {places.length === 0 && <p class="detail">{t(besides ? "elsewhere.none" : "elsewhere.nowhere")}</p>}
      {!value.complete && <p class="detail">{t("elsewhere.incomplete")}</p>}
    </>
  );
}
