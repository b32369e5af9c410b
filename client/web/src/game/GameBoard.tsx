import { Board } from "../board/Board";
import { mirrorImages } from "../board/mirrors";
import { stonesOf } from "../board/stones";
import type { GameView } from "../protocol.generated";
import { preferences } from "../state/preferences";
import { hintedPoints } from "./hints";
import type { LiveGame } from "./liveGame";

/** The board of a game, showing its current position or an earlier one. */
export function GameBoard({ game, live }: { game: GameView; live: LiveGame }) {
  const { numbers, coordinates } = preferences.value;
  const shownMoves = live.shownMoves.value;
  const stones = stonesOf(game.moves.slice(0, shownMoves), game.settings.setup).map((stone) => ({
    ...stone,
    label: numbers ? stone.number : undefined,
  }));
  const lastMove = stones.findLast((stone) => stone.number)?.point;
  const common = { size: game.settings.size, stones, coordinates, lastMove };
  const { next } = game;
  if (shownMoves !== undefined) return <Board {...common} />;
  if (!next) return <Board {...common} winningLine={game.winning_line} />;

  const [unconfirmed, hint] = [live.unconfirmed.value, live.hint.value];
  const marked = live.myAction === "propose" ? live.draft.value.marked : undefined;
  const proposed = marked ?? game.proposals;
  const mirrors = marked?.flatMap((mark, index) =>
    mirrorImages(mark, game.stones, game.settings.size).map((point) => ({
      point,
      text: `=${index + 1}`,
      kind: "note",
    })),
  );
  return (
    <Board
      {...common}
      unconfirmed={unconfirmed && { point: unconfirmed.point, color: next.color }}
      ringed={hint?.version === game.version ? hintedPoints(hint) : []}
      crossed={next.forbidden}
      faded={game.offers.flatMap((offer) => offer.removes)}
      shaded={game.proposals.length ? undefined : next.zone}
      numbered={proposed.map((point) => ({ point, color: next.color }))}
      tags={mirrors}
      placing={live.awaitsPoint ? next.color : undefined}
      onPlace={(point) => live.pick(point)}
    />
  );
}
