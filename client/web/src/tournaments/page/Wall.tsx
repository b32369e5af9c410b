import type { TournamentView } from "../../protocol.generated";
import { useLongList } from "../../ui/longList";
import { WallTile } from "../WallTile";
import { useWall } from "../watching";

/** Every game of the round. */
export function Wall({ view }: { view: TournamentView }) {
  const games = useWall(view.id);
  const { shown, finder, more } = useLongList(
    view.boards.filter(({ game }) => game),
    ({ players }) => players,
    Infinity,
  );
  const { size, setup } = view.settings;
  return (
    <>
      {finder}
      <div class="wall">
        {shown.map((board) => (
          <WallTile
            key={board.game}
            board={board}
            game={games.get(board.game ?? "")}
            size={size}
            setup={setup}
          />
        ))}
      </div>
      {more}
    </>
  );
}
