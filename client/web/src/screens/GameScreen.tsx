import { useEffect, useMemo } from "preact/hooks";
import { Board } from "../board/Board";
import { Actions } from "../game/Actions";
import { MoveList } from "../game/MoveList";
import { Offers } from "../game/Offers";
import { OpeningGuide } from "../game/OpeningGuide";
import { PlayerBar } from "../game/PlayerBar";
import { headline, Status } from "../game/Status";
import { mySeats, other, Table } from "../game/table";
import { t } from "../i18n";
import { useTitle } from "../ui/hooks";
import { describeGame, Placeholder } from "../ui/parts";
import "../game/game.css";

export function GameScreen({ id }: { id: string }) {
  const table = useMemo(() => new Table(id), [id]);
  useEffect(() => table.open(), [table]);
  const game = table.game.value;
  useTitle(game && headline(game));
  if (!game) return <Placeholder error={table.failure.value} />;

  const seats = mySeats(game);
  const near = seats[0] ?? 0;
  const { next } = game;
  const unconfirmed = table.unconfirmed.value;
  const { task } = table;
  const isPointing = task === "move" || task === "propose" || task === "select";
  const zone = game.proposals.length ? undefined : next?.zone;
  const hint = table.hint.value;
  return (
    <div class="game">
      <PlayerBar place="far" game={game} seat={other(near)} receivedAt={table.receivedAt} />
      <Board
        size={game.settings.size}
        stones={game.stones}
        unconfirmed={unconfirmed && next ? { point: unconfirmed.point, color: next.color } : undefined}
        lastMove={game.stones.at(-1)?.point}
        ringed={hint?.version === game.version ? hint.point : undefined}
        line={game.winning_line}
        crossed={next?.forbidden}
        faded={game.offers.flatMap((offer) => offer.removes)}
        placing={isPointing && !unconfirmed ? next?.color : undefined}
        shaded={zone}
        numbered={
          next
            ? (task === "propose" ? table.draft.value.marked : game.proposals).map((point) => ({
                point,
                color: next.color,
              }))
            : []
        }
        onPlace={(point) => table.pick(point)}
      />
      <section class="card panel">
        <p class="detail terms">
          {describeGame(game)}
          {seats.length === 0 && !game.result && ` · ${t("game.watching")}`}
        </p>
        <MoveList moves={game.moves} />
        <Status game={game} receivedAt={table.receivedAt} />
        <OpeningGuide game={game} table={table} />
        <Offers game={game} />
        <Actions game={game} onHint={() => table.askForHint()} />
      </section>
      <PlayerBar place="near" game={game} seat={near} receivedAt={table.receivedAt} />
    </div>
  );
}
