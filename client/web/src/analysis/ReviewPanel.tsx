import { t } from "../i18n";
import type { Judgment } from "../protocol.generated";
import { describeOutlook } from "./outlook";
import type { Study } from "./study";
import { endOf, type Step } from "./tree";
import type { Reviewed } from "./useReview";

export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??", missed_win: "✕" };

interface Props {
  study: Study;
  reviewed: Reviewed;
}

export function ReviewPanel({ study, reviewed, onRetry }: Props & { onRetry(from: Step): void }) {
  const { review, steps, judgments } = reviewed;
  const { current } = study;
  const name = (step: Step) => ({
    number: study.line.value.includes(step) ? numberIn(study.line.value, step) : steps.indexOf(step) + 1,
    point: step.point ?? t("game.pass"),
    color: t(`color.${step.color ?? "black"}`),
  });
  // Someone who lost on time may have been winning on the board.
  const winner = steps.at(-1) === endOf(study.root) ? study.about.value.winner : undefined;
  const culprit = steps[(review.losing_move ?? 0) - 1];
  const losing =
    culprit && (!winner || (winner !== "draw" && winner !== culprit.color)) ? culprit : undefined;
  const judgment = judgments.get(current);
  const { parent } = current;

  function showBetter({ better }: Judgment): void {
    if (!parent) return;
    study.goTo(parent);
    study.play(...better);
  }

  return (
    <section class="review" aria-label={t("game.review")}>
      <Graph study={study} reviewed={reviewed} />
      {judgment?.mark && parent ? (
        <div class="offer">
          <p>
            <strong>{t(`review.${judgment.mark}`, name(current))}</strong>{" "}
            {current === losing && t("review.thisLost")}{" "}
            {t("review.better", { point: judgment.better[0] ?? "" })}
          </p>
          <div class="buttons">
            <button type="button" onClick={() => showBetter(judgment)}>
              {t("review.showBetter")}
            </button>
            <button type="button" class="primary" onClick={() => onRetry(parent)}>
              {t("review.retry")}
            </button>
          </div>
        </div>
      ) : losing ? (
        <button type="button" class="verdict" onClick={() => study.goTo(losing)}>
          {t("review.lostAt", name(losing))}
        </button>
      ) : (
        <p class="detail">{t("review.undecided")}</p>
      )}
    </section>
  );
}

export const numberIn = (line: Step[], step: Step) =>
  line.slice(0, line.indexOf(step) + 1).filter(({ color }) => color).length;

/** Black's chances, as the dark share of each moment. */
function Graph({ study, reviewed: { review, steps } }: Props) {
  const outlooks = [review.start, ...review.moves.map((move) => move.outlook)];
  const moments = [steps[0]?.parent, ...steps].slice(0, outlooks.length);
  const x = (index: number) => (100 * index) / Math.max(1, outlooks.length - 1);
  const y = (index: number) => 100 - 100 * (outlooks[index]?.black_chance ?? 0);
  const now = moments.indexOf(study.current);
  const outlook = outlooks[now];
  return (
    <div class="graph">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon
          points={`0,100 ${outlooks.map((_, index) => `${x(index)},${y(index)}`).join(" ")} 100,100`}
        />
        <path class="level" d="M0 50H100" />
        {outlook && <path class="now" d={`M${x(now)} 0V100`} />}
      </svg>
      {review.moves.map(
        ({ mark }, index) =>
          mark && (
            <span
              // biome-ignore lint/suspicious/noArrayIndexKey: a move's number is its identity
              key={index}
              class={`dot ${mark}`}
              style={{ left: `${x(index + 1)}%`, top: `${y(index + 1)}%` }}
            />
          ),
      )}
      <input
        type="range"
        min={0}
        max={outlooks.length - 1}
        value={Math.max(0, now)}
        aria-label={t("review.graph")}
        aria-valuetext={outlook && describeOutlook(outlook)}
        title={outlook && describeOutlook(outlook)}
        onInput={(event) => study.goTo(moments[Number(event.currentTarget.value)] ?? study.root)}
      />
    </div>
  );
}
