import { Diagram } from "../board/Drawing";
import { stonesOf } from "../board/stones";
import type { GameSummary } from "../protocol.generated";

export function GameDiagram({ game }: { game: GameSummary & { winning_line?: string[] } }) {
  const stones = stonesOf(game.moves, game.settings.setup);
  return (
    <Diagram
      size={game.settings.size}
      stones={stones}
      lastMove={game.moves.length > 0 ? stones.at(-1)?.point : undefined}
      winningLine={game.winning_line}
    />
  );
}
