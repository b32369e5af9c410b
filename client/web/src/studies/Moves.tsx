import { MoveList } from "../game/MoveList";
import { findMove } from "./continuations";
import type { OpenChapter } from "./openChapter";
import { t } from "./texts";
import { moveName } from "./words";

const Commented = () => (
  <span class="commented" role="img" aria-label={t("study.commented")} title={t("study.commented")} />
);

/** The moves of the line, and those that the study knows from the position on the board. */
export function Moves({ open, onPlay }: { open: OpenChapter; onPlay(moves: string[]): void }) {
  const { cursor } = open;
  const isTrying = cursor.tried.value.length > 0;
  const [, ...steps] = isTrying ? cursor.played.value : cursor.line.value;
  const shown = Math.max(0, cursor.played.value.length - 1);
  const { continuations, labels } = open.notes.value;
  const labelAt = new Map<string | null, string>(labels.map(({ point, text }) => [point, text]));
  const ahead = steps[shown]?.step ?? "";
  return (
    <MoveList
      moves={steps.map(({ color, point }) => (color ? (point ?? "pass") : "·"))}
      shown={shown}
      choices={steps.map((step) => step.choices)}
      onStep={(depth) => cursor.goTo(depth)}
      annotate={(index) => (
        <>
          {(steps[index]?.fork ?? 0) > 1 && <b title={t("analysis.variations")}>+</b>}
          {steps[index]?.commented && <Commented />}
        </>
      )}
    >
      <fieldset class="continuations" aria-label={t("study.continuations")}>
        {continuations.map((move) => (
          <button
            key={move.step}
            type="button"
            aria-current={move === findMove(continuations, ahead)}
            title={move.transposed ? t("study.transposed") : undefined}
            onClick={() => open.follow(move)}
          >
            {moveName(move)}
            {labelAt.has(move.point) && <bdi class="detail">{labelAt.get(move.point)}</bdi>}
            {move.transposed && <span class="detail">⇄</span>}
            {move.commented && <Commented />}
          </button>
        ))}
        {open.transposing.value.map((move) => (
          <button
            key={`to ${move.step}`}
            type="button"
            class="transposing"
            title={t("study.transposing")}
            onClick={() => onPlay([move.step])}
          >
            ({moveName(move)})<span class="detail">⇄</span>
            {move.commented && <Commented />}
          </button>
        ))}
        {continuations.length === 0 && (isTrying || (!ahead && open.sync.viewAt(cursor.place))) && (
          <span class="detail">{t(isTrying ? "study.trying" : "study.lineEnds")}</span>
        )}
      </fieldset>
    </MoveList>
  );
}
