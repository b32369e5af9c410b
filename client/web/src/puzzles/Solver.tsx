import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { BoardTools } from "../game/BoardTools";
import { MoveList } from "../game/MoveList";
import type { PuzzleProgress, PuzzleView } from "../protocol.generated";
import { notify } from "../state/notices";
import { me } from "../state/session";
import { playSound } from "../ui/sounds";
import { RatingChange } from "../ui/users";
import { api } from "./api";
import { Controls, type Next } from "./Controls";
import { Extras } from "./Extras";
import { watchLines } from "./lines";
import { type Crosses, PuzzleBoard } from "./PuzzleBoard";
import { latestRating } from "./rating";
import { Solving } from "./solving";
import { Terms, Themes } from "./Terms";
import { t } from "./texts";
import { useTypingAnywhere } from "./typing";
import { Verdict } from "./Verdict";
import { colorToMove, opposite, taskOf } from "./words";
import "../game/game.css";
import "./solver.css";

interface Props {
  /** It must have been loaded for the present user. */
  puzzle: PuzzleView;
  /** At the top of the panel. */
  heading?: ComponentChildren;
  /** Said in place of the goal's explanation. */
  prompt?: string;
  /** Under the buttons, where a phone shows it with the board. */
  note?: ComponentChildren;
  next?: Next;
  /** Played on arrival, unless the user has begun already. */
  firstMove?: string;
  crosses?: Crosses;
  /** The server has judged a move, or given a hint or the solution. */
  onChange?(progress: PuzzleProgress): void;
  /** A card beside the board, or under it where there is no room. */
  side?: ComponentChildren;
  /** At the end of the panel. */
  children?: ComponentChildren;
}

function useSolving({ puzzle, firstMove, onChange }: Props): Solving {
  const user = me.value?.id ?? 0;
  const changed = useRef(onChange);
  changed.current = onChange;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the same puzzle, loaded again, keeps its state
  const solving = useMemo(
    () =>
      new Solving(puzzle, {
        user,
        server: api,
        onSound: playSound,
        onStanding({ solver, progress }) {
          latestRating.value = { user, rating: solver };
          changed.current?.(progress);
        },
      }),
    [puzzle.id, user],
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: the first move is played once
  useEffect(() => solving.open(firstMove), [solving]);
  useEffect(() => watchLines(() => solving.followOtherTab()), [solving]);
  return solving;
}

/** The task on arrival, and each move that is stepped to. A live region is heard only when it changes. */
function Spoken({ solving }: { solving: Solving }) {
  const [text, setText] = useState("");
  const { setup, puzzle } = solving;
  const shown = solving.shown.value;
  // biome-ignore lint/correctness/useExhaustiveDependencies: moves that are played have a verdict instead
  useEffect(() => {
    const point = solving.moves.slice(0, shown).at(-1);
    const color = t(`color.${opposite(colorToMove(setup))}`);
    setText(point ? t("spoken.move", { color, point }) : taskOf(puzzle));
  }, [solving, shown]);
  return (
    <p class="unseen" aria-live="polite">
      {text}
    </p>
  );
}

/** A whole screen for solving one puzzle: its board, and a panel beside it. */
export function Solver(props: Props) {
  const { puzzle, heading, prompt, note, next, crosses = "game", side, children } = props;
  const solving = useSolving(props);
  useTypingAnywhere();
  const { end, moves } = solving.line.value;
  const { progress, themes } = solving.standing.value;
  const { rule, size } = puzzle.position;
  const isAtStake = puzzle.rated && !(progress.tries || progress.hinted || progress.revealed);

  function playTyped(point: string): void {
    const obstacle = solving.obstacleOn(point);
    if (solving.isBusy.value) notify(t("solve.wait"));
    else if (obstacle) notify(t(`point.${obstacle}`, { point }));
    else solving.play(point);
  }

  return (
    <div class={side ? "game solver with-side" : "game solver"}>
      <PuzzleBoard solving={solving} crosses={crosses} />
      <section class="card panel">
        {heading}
        <div class="task">
          <span class={`disc ${solving.color}`} />
          <h1>{taskOf(puzzle)}</h1>
          <span class="badge">{t(`rule.${rule}`)}</span>
        </div>
        <Spoken solving={solving} />
        <Verdict solving={solving} prompt={prompt} />
        <Controls solving={solving} next={next} />
        {note}
        {moves.length > 0 && (
          <MoveList
            moves={solving.moves}
            shown={solving.shown.value ?? solving.moves.length}
            onStep={(count) => solving.step(count)}
            startName={t("solve.start")}
          />
        )}
        {isAtStake && <p class="detail">{t("solve.atStake")}</p>}
        {end ? <Themes themes={themes} /> : <Terms puzzle={puzzle} />}
        {children}
        <div class="rest">
          <Extras puzzle={puzzle} moves={end ? moves : undefined} />
          <BoardTools onPoint={end ? undefined : playTyped} />
          <p class="detail">
            {size}×{size} · {puzzle.rating > 0 && `${t("solve.puzzleRating", { rating: puzzle.rating })} · `}
            {t(
              isAtStake
                ? "solve.rated"
                : progress.rating_change === null
                  ? "solve.unrated"
                  : "solve.firstAttempt",
            )}{" "}
            <RatingChange change={progress.rating_change} />
          </p>
        </div>
      </section>
      {side && <aside class="card side">{side}</aside>}
    </div>
  );
}
