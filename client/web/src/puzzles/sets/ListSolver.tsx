import type { SetPuzzle } from "../../protocol.generated";
import { useTitle } from "../../ui/hooks";
import { Solver } from "../Solver";
import { PuzzleNumbers } from "./PuzzleNumbers";
import { t } from "./texts";
import { nextUnsolved, stateOf } from "./words";
import "./list.css";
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
  const current = puzzles.find(({ puzzle }) => puzzle.id === id);
  const place = current && t("set.place", { number: puzzles.indexOf(current) + 1, count: puzzles.length });
  useTitle(place ? `${place} · ${title}` : title);
  if (!current) {
    return (
      <section class="card narrow">
        <div role="alert">
          <h1>{t("set.notInList")}</h1>
        </div>
        <a href={path}>{t("set.back")}</a>
      </section>
    );
  }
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
            {place}
            {current.name && " · "}
            <bdi>{current.name}</bdi>
          </span>
        </p>
      }
      next={
        after
          ? { label: t("set.next"), href: `${path}/${after.puzzle.id}` }
          : { label: t("set.back"), href: path }
      }
      onChange={(now) => (stateOf(now) !== stateOf(known) || now.revealed !== known.revealed) && onProgress()}
      side={puzzles.length > 1 && <PuzzleNumbers puzzles={puzzles} current={current} path={path} />}
    >
      {current.comment && (
        <blockquote class="set-text" dir="auto">
          {current.comment}
        </blockquote>
      )}
    </Solver>
  );
}
