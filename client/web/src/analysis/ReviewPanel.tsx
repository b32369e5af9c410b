import { useCallback } from "preact/hooks";
import { t } from "../i18n";
import { rest } from "../net/rest";
import type { Judgment } from "../protocol.generated";
import { useLoaded } from "../ui/hooks";
import type { AnalysisGame } from "./analysisGame";
import { describeFoul } from "./FoulNotice";
import { describeOutlook } from "./outlook";
import { endOf, numberIn, pathTo, type TreeNode } from "./tree";
import type { FinishedReview } from "./useReview";

export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??", missed_win: "✕" };

interface Props {
  game: AnalysisGame;
  finished: FinishedReview;
}

export function ReviewPanel({ game, finished, onRetry }: Props & { onRetry(from: TreeNode): void }) {
  const { review, nodes, judgments } = finished;
  const { current } = game;
  const moveValues = (node: TreeNode) => ({
    number: game.line.value.includes(node) ? numberIn(game.line.value, node) : nodes.indexOf(node) + 1,
    point: node.point ?? t("game.pass"),
    color: t(`color.${node.color ?? "black"}`),
  });
  // Name a losing move only if its player really lost. The winner on time may have been losing on the board.
  const winner = nodes.at(-1) === endOf(game.root) ? game.info.value.winner : undefined;
  const losingMove = nodes[(review.losing_move ?? 0) - 1];
  const losing =
    losingMove && (!winner || (winner !== "draw" && winner !== losingMove.color)) ? losingMove : undefined;
  const last = nodes[review.moves.length - 1];
  // biome-ignore lint/correctness/useExhaustiveDependencies: another rule or line gives another review
  const judgeLast = useCallback(async () => last && rest.position(game.positionAt(last)), [finished]);
  const { value: ending } = useLoaded(judgeLast);
  const foul = last && ending?.foul && describeFoul(last, ending.foul);
  const judgment = judgments.get(current);
  const { parent } = current;

  function showBetter({ better, reliable }: Judgment): void {
    if (!parent) return;
    game.goTo(parent);
    game.play(...better.slice(0, reliable));
  }

  return (
    <section class="review" aria-label={t("game.review")}>
      <Graph game={game} finished={finished} />
      {!pathTo(endOf(game.root)).includes(nodes.at(-1) ?? game.root) && (
        <p class="detail">{t("review.ofVariation")}</p>
      )}
      {foul && !(judgment?.mark && current === last) && <p class="named-foul">{foul}</p>}
      {judgment?.mark && parent ? (
        <div class="offer">
          <p>
            <strong>{(current === last && foul) || t(`review.${judgment.mark}`, moveValues(current))}</strong>{" "}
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
        <button type="button" class="verdict" onClick={() => game.goTo(losing)}>
          {t("review.lostAt", moveValues(losing))}
        </button>
      ) : (
        <p class="detail">{t("review.undecided")}</p>
      )}
    </section>
  );
}

/** A graph of Black's winning chance after each move. The dark area is Black's share. */
function Graph({ game, finished: { review, nodes } }: Props) {
  const outlooks = [review.start, ...review.moves.map((move) => move.outlook)];
  const positions = [nodes[0]?.parent, ...nodes].slice(0, outlooks.length);
  const x = (index: number) => (100 * index) / Math.max(1, outlooks.length - 1);
  const y = (index: number) => 100 - 100 * (outlooks[index]?.black_chance ?? 0);
  const now = positions.indexOf(game.current);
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
        onInput={(event) => game.goTo(positions[Number(event.currentTarget.value)] ?? game.root)}
      />
    </div>
  );
}
