import type { BoardView, TournamentView } from "../../protocol.generated";
import { me } from "../../state/session";
import { useLongList } from "../../ui/longList";
import { currentBoards } from "../changes";
import { isSlow } from "../slow";
import { WallTile } from "../WallTile";
import { useWall } from "../watching";

/** Every game of the round. A slow tournament shows all its games, with the user's own first. */
export function Wall({ view }: { view: TournamentView }) {
  const games = useWall(view.id);
  const boards = currentBoards(view).filter(({ game }) => game);
  const isOwn = ({ player_ids }: BoardView) => Number(player_ids.includes(me.value?.id ?? 0));
  if (isSlow(view)) boards.sort((a, b) => isOwn(b) - isOwn(a));
  const { shown, finder, more } = useLongList(boards, ({ players }) => players, Infinity);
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
            isSlow={isSlow(view)}
          />
        ))}
      </div>
      {more}
    </>
  );
}
