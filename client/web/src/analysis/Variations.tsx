import { useEffect, useState } from "preact/hooks";
import { MoveList } from "../game/MoveList";
import { t } from "../i18n";
import type { Judgment } from "../protocol.generated";
import type { AnalysisGame } from "./analysisGame";
import { GLYPHS } from "./ReviewPanel";
import type { TreeNode } from "./tree";

const AUTOPLAY_EVERY = 1000;

const moveLabel = (node: TreeNode) => (node.color ? (node.point ?? "pass") : "·");

/** The moves of the current line, the variations at this move, and the file's comment on it. */
export function Variations({ game, judgments }: { game: AnalysisGame; judgments?: Map<TreeNode, Judgment> }) {
  const { current } = game;
  const [, ...nodes] = game.line.value;
  const shown = nodes.indexOf(current) + 1;
  const [isPlaying, setPlaying] = useState(false);
  const atEnd = shown === nodes.length;

  useEffect(() => {
    if (!isPlaying) return;
    if (atEnd) return setPlaying(false);
    const timer = setTimeout(() => game.goToIndex(shown + 1), AUTOPLAY_EVERY);
    return () => clearTimeout(timer);
  }, [game, isPlaying, shown, atEnd]);

  function togglePlaying(): void {
    if (atEnd) game.goToIndex(0);
    setPlaying(!isPlaying);
  }

  const siblings = current.parent?.children ?? [];
  const variations = current.children.length > 1 ? current.children : siblings.length > 1 ? siblings : [];
  return (
    <MoveList
      moves={nodes.map(moveLabel)}
      shown={shown}
      onStep={(index) => game.goToIndex(index)}
      annotate={(index) => {
        const node = nodes[index] as TreeNode;
        const mark = judgments?.get(node)?.mark;
        if (mark)
          return (
            <b class={mark} title={t(`mark.${mark}`)}>
              {GLYPHS[mark]}
            </b>
          );
        return (node.parent?.children.length ?? 0) > 1 && <b title={t("analysis.variations")}>+</b>;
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
        <fieldset class="variations" aria-label={t("analysis.variations")}>
          {variations.map((node, index) => (
            <button
              // biome-ignore lint/suspicious/noArrayIndexKey: a file may hold the same move twice
              key={index}
              type="button"
              aria-pressed={nodes.includes(node)}
              onClick={() => game.goTo(node)}
            >
              {node.color && !node.point ? t("game.pass") : moveLabel(node)}
            </button>
          ))}
        </fieldset>

        {!game.isOnMainLine && (
          <button type="button" onClick={() => game.promote()}>
            {t("analysis.promote")}
          </button>
        )}
        <button
          type="button"
          disabled={!current.parent}
          onClick={() =>
            (current.children.length === 0 || confirm(t("analysis.pruneSure"))) && game.deleteCurrent()
          }
        >
          {t("analysis.prune")}
        </button>
      </div>
    </MoveList>
  );
}
