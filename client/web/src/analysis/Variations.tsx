import { useEffect, useState } from "preact/hooks";
import { MoveList } from "../game/MoveList";
import { t } from "../i18n";
import type { Judgment } from "../protocol.generated";
import { GLYPHS } from "./ReviewPanel";
import type { Study } from "./study";
import type { Step } from "./tree";

const AUTOPLAY_EVERY = 1000;

const nameOf = (step: Step) => (step.color ? (step.point ?? "pass") : "·");

/** The line being looked at, the ways on from here, and what the record says of this move. */
export function Variations({ study, judgments }: { study: Study; judgments?: Map<Step, Judgment> }) {
  const { current } = study;
  const [, ...steps] = study.line.value;
  const shown = steps.indexOf(current) + 1;
  const [isPlaying, setPlaying] = useState(false);
  const atEnd = shown === steps.length;

  useEffect(() => {
    if (!isPlaying) return;
    if (atEnd) return setPlaying(false);
    const timer = setTimeout(() => study.goToIndex(shown + 1), AUTOPLAY_EVERY);
    return () => clearTimeout(timer);
  }, [study, isPlaying, shown, atEnd]);

  function togglePlaying(): void {
    if (atEnd) study.goToIndex(0);
    setPlaying(!isPlaying);
  }

  const siblings = current.parent?.children ?? [];
  const forks = current.children.length > 1 ? current.children : siblings.length > 1 ? siblings : [];
  return (
    <MoveList
      moves={steps.map(nameOf)}
      shown={shown}
      onStep={(index) => study.goToIndex(index)}
      annotate={(index) => {
        const step = steps[index] as Step;
        const mark = judgments?.get(step)?.mark;
        if (mark)
          return (
            <b class={mark} title={t(`mark.${mark}`)}>
              {GLYPHS[mark]}
            </b>
          );
        return (step.parent?.children.length ?? 0) > 1 && <b title={t("analysis.variations")}>+</b>;
      }}
      autoplay={{ isPlaying, toggle: togglePlaying }}
    >
      {current.comment && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long comment scrolls
        <p class="comment" dir="auto" tabIndex={0}>
          {current.comment}
        </p>
      )}
      <div class="branching">
        <fieldset class="forks" aria-label={t("analysis.variations")}>
          {forks.map((step, index) => (
            <button
              // biome-ignore lint/suspicious/noArrayIndexKey: a file may hold the same move twice
              key={index}
              type="button"
              aria-pressed={steps.includes(step)}
              onClick={() => study.goTo(step)}
            >
              {step.color && !step.point ? t("game.pass") : nameOf(step)}
            </button>
          ))}
        </fieldset>

        {!study.isOnMainLine && (
          <button type="button" onClick={() => study.promote()}>
            {t("analysis.promote")}
          </button>
        )}
        <button
          type="button"
          disabled={!current.parent}
          onClick={() => (current.children.length === 0 || confirm(t("analysis.pruneSure"))) && study.prune()}
        >
          {t("analysis.prune")}
        </button>
      </div>
    </MoveList>
  );
}
