import { useEffect, useMemo } from "preact/hooks";
import { Actions } from "../game/Actions";
import { Chat } from "../game/Chat";
import { GameBoard } from "../game/GameBoard";
import { MoveList } from "../game/MoveList";
import { Offers } from "../game/Offers";
import { OpeningGuide } from "../game/OpeningGuide";
import { PlayerBar } from "../game/PlayerBar";
import { headline, Status } from "../game/Status";
import { isSolo, mySeats, other } from "../game/seats";
import { Tools } from "../game/Tools";
import { Table } from "../game/table";
import { t } from "../i18n";
import { useTitle } from "../ui/hooks";
import { describeGame, Placeholder } from "../ui/parts";
import "../game/game.css";

export function GameScreen({ id }: { id: string }) {
  const table = useMemo(() => new Table(id), [id]);
  useEffect(() => table.open(), [table]);
  const game = table.game.value;
  const seats = game ? mySeats(game) : [];
  useTitle(game && headline(game), seats.length === 1 && !!table.task);
  if (!game) return <Placeholder error={table.failure.value} />;

  const near = seats[0] ?? 0;
  const hasChat = seats.length === 0 || !isSolo(game);
  return (
    <div class={hasChat ? "game with-chat" : "game"}>
      <PlayerBar place="far" game={game} seat={other(near)} receivedAt={table.receivedAt} />
      <GameBoard game={game} table={table} />
      <PlayerBar place="near" game={game} seat={near} receivedAt={table.receivedAt} />
      <section class="card panel">
        <p class="unseen" role="status">
          {table.spoken.value}
        </p>
        <Status game={game} receivedAt={table.receivedAt} isSending={!!table.unconfirmed.value} />
        <OpeningGuide game={game} table={table} />
        <Offers game={game} />
        <Actions game={game} table={table} />
        <MoveList
          moves={game.moves}
          shown={table.lookingAt.value ?? game.moves.length}
          onStep={(moves) => table.lookAt(moves)}
        />
        <Tools onPoint={seats.length > 0 && !game.result ? (point) => table.type(point) : undefined} />
        <p class="detail">
          {describeGame(game)}
          {seats.length === 0 && !game.result && ` · ${t("game.watching")}`}
        </p>
      </section>
      {hasChat && <Chat key={id} game={id} />}
    </div>
  );
}
