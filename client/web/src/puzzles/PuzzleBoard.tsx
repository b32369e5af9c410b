import { useCallback } from "preact/hooks";
import { Board } from "../board/Board";
import { stonesOf } from "../board/stones";
import { rest } from "../net/rest";
import type { PuzzlePosition } from "../protocol.generated";
import { preferences } from "../state/preferences";
import { useLoaded } from "../ui/hooks";
import type { Solving } from "./solving";
import { colorToMove, opposite } from "./words";

/** Which fouls get a cross: as in a game, Black's even when White is to move, or none. */
export type Crosses = "game" | "always" | "never";

/** Black's fouls in a position that the server has not sent them with. */
function useFouls(position: PuzzlePosition | undefined): string[] | undefined {
  const asked = position && JSON.stringify(position);
  const load = useCallback(async () => (asked ? rest.position(JSON.parse(asked)) : undefined), [asked]);
  return useLoaded(load).value?.next?.forbidden;
}

export function PuzzleBoard({ solving, crosses }: { solving: Solving; crosses: Crosses }) {
  const { puzzle, color, setup } = solving;
  const { rule, size } = puzzle.position;
  const { numbers, coordinates } = preferences.value;
  const { sent, wrong, hint, end, foul, forbidden, winningLine } = solving.line.value;
  const isLatest = solving.shown.value === undefined;
  const given = puzzle.position.setup.moves.length;
  const stones = stonesOf(setup.moves, setup).map(({ number = 0, ...stone }) => ({
    ...stone,
    label: (numbers || end) && number > given ? number - given : undefined,
  }));

  const isBlackNext = colorToMove(setup) === "black";
  const isKnown = isLatest && (!!end || color === "black");
  const asksFouls = rule === "renju" && !isKnown && (crosses === "always" || (isBlackNext && !isLatest));
  const moves = isBlackNext ? setup.moves : [...setup.moves, "pass"];
  const fouls = useFouls(asksFouls ? { rule, size, setup: { ...setup, moves } } : undefined);
  const marked = crosses === "never" && !end ? [] : (fouls ?? (isLatest ? forbidden : []));
  // The foul that has been forced gives nothing away, and explains Black's reply.
  const crossed = foul && isLatest && !sent && !end ? [...new Set([...marked, foul])] : marked;

  const tried = isLatest && wrong && !sent ? [{ point: wrong.point, color }] : [];
  if (tried.length && wrong?.refutation) tried.push({ point: wrong.refutation, color: opposite(color) });
  return (
    <Board
      size={size}
      stones={stones}
      coordinates={coordinates}
      lastMove={setup.moves.findLast((move) => move !== "pass")}
      winningLine={isLatest ? winningLine : undefined}
      crossed={crossed}
      ringed={isLatest && hint && !sent ? [hint] : []}
      numbered={tried}
      placing={solving.awaitsMove ? color : undefined}
      onPlace={(point) => solving.play(point)}
    />
  );
}
