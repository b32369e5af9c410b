import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { isKeyTaken, MoveList } from "../game/MoveList";
import { t } from "../i18n";
import type { Judgment } from "../protocol.generated";
import { confirm } from "../ui/confirm";
import type { AnalysisGame } from "./analysisGame";
import { namesBySeat } from "./names";
import { GLYPHS } from "./ReviewPanel";
import { isFork, type TreeNode } from "./tree";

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

  // The same keys as in a study. The list of moves takes the left and right arrows itself.
  useLayoutEffect(() => {
    const siblings = current.parent?.children ?? [];
    const rank = siblings.indexOf(current);
    const targets: Record<string, TreeNode | undefined> = {
      ArrowUp: siblings[rank - 1],
      ArrowDown: siblings[rank + 1],
      Home: game.root,
      End: nodes.at(-1),
    };
    function onKeyDown(event: KeyboardEvent): void {
      const target = targets[event.key];
      if (!target || isKeyTaken(event)) return;
      event.preventDefault();
      game.goTo(target);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  function togglePlaying(): void {
    if (atEnd) game.goToIndex(0);
    setPlaying(!isPlaying);
  }

  async function promote(): Promise<void> {
    const question = { question: t("analysis.promoteSure"), detail: t("analysis.losesResult") };
    if (!game.hasResult || (await confirm({ ...question, action: t("analysis.promote") }))) game.promote();
  }

  const variations = [current, current.parent].find((node) => node && isFork(node))?.children ?? [];
  return (
    <MoveList
      moves={nodes.map(moveLabel)}
      shown={shown}
      choices={nodes.map((node) => node.choices)}
      names={namesBySeat(game.info.value)}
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
        return (
          node.parent &&
          isFork(node.parent) && (
            <b title={t(node.parent.isEnd ? "analysis.afterEnd" : "analysis.variations")}>+</b>
          )
        );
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
          <button type="button" onClick={promote}>
            {t("analysis.promote")}
          </button>
        )}
      </div>
    </MoveList>
  );
}

export function DeleteMove({ game }: { game: AnalysisGame }) {
  const { current } = game;

  async function prune(): Promise<void> {
    const detail = game.hasResult && game.isOnMainLine ? t("analysis.losesResult") : undefined;
    const isHarmless = current.children.length === 0 && !detail;
    if (
      isHarmless ||
      (await confirm({ question: t("analysis.pruneSure"), detail, action: t("analysis.prune") }))
    )
      game.deleteCurrent();
  }

  return (
    <button
      type="button"
      class="delete-move"
      aria-label={t("analysis.prune")}
      title={t("analysis.prune")}
      disabled={!current.parent}
      onClick={prune}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5" />
      </svg>
    </button>
  );
}
