import { Board } from "../board/Board";
import { stonesOf } from "../board/stones";
import type { GameView } from "../protocol.generated";
import { preferences } from "../state/preferences";
import type { Table } from "./table";

/** A game, or an earlier position of it, as the marks that the board draws. */
export function GameBoard({ game, table }: { game: GameView; table: Table }) {
  const { numbers, coordinates } = preferences.value;
  const lookingAt = table.lookingAt.value;
  const stones = stonesOf(game.moves.slice(0, lookingAt), game.settings.setup).map((stone) => ({
    ...stone,
    label: numbers ? stone.number : undefined,
  }));
  const lastMove = stones.findLast((stone) => stone.number)?.point;
  const common = { size: game.settings.size, stones, coordinates, lastMove };
  const { next } = game;
  if (lookingAt !== undefined) return <Board {...common} />;
  if (!next) return <Board {...common} line={game.winning_line} />;

  const [unconfirmed, hint] = [table.unconfirmed.value, table.hint.value];
  const proposed = table.task === "propose" ? table.draft.value.marked : game.proposals;
  return (
    <Board
      {...common}
      unconfirmed={unconfirmed && { point: unconfirmed.point, color: next.color }}
      ringed={hint?.point && hint.version === game.version ? [hint.point] : []}
      crossed={next.forbidden}
      faded={game.offers.flatMap((offer) => offer.removes)}
      shaded={game.proposals.length ? undefined : next.zone}
      numbered={proposed.map((point) => ({ point, color: next.color }))}
      placing={table.isPointing ? next.color : undefined}
      onPlace={(point) => table.pick(point)}
    />
  );
}
