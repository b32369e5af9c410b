import { useLayoutEffect, useRef } from "preact/hooks";
import type { SetPuzzle } from "../../protocol.generated";
import { t } from "./texts";
import { stateOf } from "./words";

const SIGNS = { solved: "✓", tried: "✗", new: "" };

interface Props {
  puzzles: SetPuzzle[];
  current: SetPuzzle;
  path: string;
}

/** Beside a puzzle of a list: how far the user has got, and the way to any other. */
export function PuzzleNumbers({ puzzles, current, path }: Props) {
  const solved = puzzles.filter(({ puzzle }) => puzzle.progress.solved).length;
  const count = puzzles.length;
  const list = useRef<HTMLOListElement>(null);
  // A long list scrolls to the present number. `scrollIntoView` would take a phone's board out of sight.
  useLayoutEffect(() => {
    const here = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (here && list.current) list.current.scrollTop = here.offsetTop - list.current.clientHeight / 2;
  }, []);
  return (
    <nav class="set-numbers" aria-label={t("set.puzzles")}>
      <p>{t(solved < count ? "set.solvedOf" : "set.allSolved", { solved, count })}</p>
      <ol ref={list}>
        {puzzles.map((each, index) => {
          const state = stateOf(each.puzzle.progress);
          return (
            <li key={each.puzzle.id}>
              <a
                class={state}
                href={`${path}/${each.puzzle.id}`}
                aria-current={each === current ? "page" : undefined}
                aria-label={`${t("set.place", { number: index + 1, count })}: ${t(`set.state.${state}`)}`}
              >
                {index + 1}
                {SIGNS[state]}
              </a>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
