import { Failure } from "../../net/failure";
import type { SetPuzzle } from "../../protocol.generated";
import { useTitle } from "../../ui/hooks";
import { Placeholder } from "../../ui/loading";
import { Solver } from "../Solver";
import { t } from "./texts";
import { nextUnsolved } from "./words";
import "./sets.css";

interface Props {
  list: { title: string; puzzles: SetPuzzle[] };
  /** The list's own page. */
  path: string;
  puzzle: string;
  /** The user's progress is no longer what `list` says. */
  onProgress(): void;
}

/** Solving one puzzle of a set or of homework, with the way on to the next. */
export function ListSolver({ list: { title, puzzles }, path, puzzle: id, onProgress }: Props) {
  useTitle(title);
  const current = puzzles.find(({ puzzle }) => puzzle.id === id);
  if (!current) return <Placeholder error={new Failure("puzzle_not_found")} />;
  const after = nextUnsolved(puzzles, current);
  const known = current.puzzle.progress;
  return (
    <Solver
      key={id}
      puzzle={current.puzzle}
      heading={
        <p class="in-list">
          <a href={path} dir="auto">
            {title}
          </a>
          <span class="detail">
            {t("set.place", { number: puzzles.indexOf(current) + 1, count: puzzles.length })}{" "}
            <bdi>{current.name}</bdi>
          </span>
        </p>
      }
      next={
        after
          ? { label: t("set.next"), href: `${path}/${after.puzzle.id}` }
          : { label: t("set.back"), href: path }
      }
      onChange={({ solved, revealed }) =>
        (solved !== known.solved || revealed !== known.revealed) && onProgress()
      }
    >
      {current.comment && (
        <blockquote class="set-text" dir="auto">
          {current.comment}
        </blockquote>
      )}
    </Solver>
  );
}
