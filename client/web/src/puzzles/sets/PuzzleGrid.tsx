import type { SetPuzzle } from "../../protocol.generated";
import { taskOf } from "../words";
import { Thumbnail } from "./fields";
import { t } from "./texts";
import { nextUnsolved, stateOf } from "./words";

/** The puzzles of a set or of homework, with how far the user has got. Each is solved under `path`. */
export function PuzzleGrid({ puzzles, path }: { puzzles: SetPuzzle[]; path: string }) {
  if (puzzles.length === 0) return <p class="empty">{t("set.empty")}</p>;
  const count = puzzles.length;
  const solved = puzzles.filter(({ puzzle }) => puzzle.progress.solved).length;
  const next = nextUnsolved(puzzles);
  const hasBegun = puzzles.some(({ puzzle }) => stateOf(puzzle.progress) !== "new");
  return (
    <>
      <div class="set-progress">
        <label>
          {t(next ? "set.solvedOf" : "set.allSolved", { solved, count })}
          <progress value={solved} max={count} />
        </label>
        {next && (
          <a class="button primary" href={`${path}/${next.puzzle.id}`}>
            {t(hasBegun ? "set.continue" : "set.begin")}
          </a>
        )}
      </div>
      <ol class="set-grid">
        {puzzles.map(({ name, puzzle }, index) => (
          <li key={puzzle.id} class={stateOf(puzzle.progress)}>
            <a href={`${path}/${puzzle.id}`}>
              <Thumbnail position={puzzle.position} />
              <b>
                {index + 1}. <bdi>{name}</bdi>
              </b>
              <span class="detail">{taskOf(puzzle)}</span>
              <span class="state">{t(`set.state.${stateOf(puzzle.progress)}`)}</span>
            </a>
          </li>
        ))}
      </ol>
    </>
  );
}
