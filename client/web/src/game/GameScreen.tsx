import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../i18n";
import { ReportButton } from "../moderation/ReportButton";
import { isModerator } from "../moderation/state";
import { VoidButton } from "../moderation/VoidButton";
import { catalog } from "../state/catalog";
import { me } from "../state/session";
import { BoardNote } from "../tournaments/BoardNote";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { Actions } from "./Actions";
import { BoardTools } from "./BoardTools";
import { Chat, UnreadChat } from "./Chat";
import { describeGame } from "./describe";
import { GameBoard } from "./GameBoard";
import { LiveGame } from "./liveGame";
import { MoveList } from "./MoveList";
import { NextGame } from "./NextGame";
import { Notes } from "./Notes";
import { Offers } from "./Offers";
import { OpeningGuide } from "./OpeningGuide";
import { PlayerBar } from "./PlayerBar";
import { headline, isAborted, Status } from "./Status";
import { isSolo, mySeats, other, seatName } from "./seats";
import "./game.css";

export function GameScreen({ id }: { id: string }) {
  const live = useMemo(() => new LiveGame(id), [id]);
  useEffect(() => live.open(), [live]);
  const unread = useSignal(0);
  const game = live.game.value;
  const seats = game ? mySeats(game) : [];
  useTitle(game && headline(game), seats.length === 1 && !!live.myAction);
  if (!game) return <Placeholder error={live.failure.value} />;

  const near = seats[0] ?? 0;
  const mayVoid =
    isModerator.value && seats.length === 0 && game.result && !isAborted(game.result) && !game.voided;
  const hasChat = catalog().site.chat && (seats.length === 0 || !isSolo(game));
  return (
    <div class={hasChat ? "game with-chat" : "game"}>
      <PlayerBar place="far" game={game} seat={other(near)} time={live.time}>
        <UnreadChat unread={unread} />
      </PlayerBar>
      <GameBoard game={game} live={live} />
      <PlayerBar place="near" game={game} seat={near} time={live.time} />
      <section class="card panel">
        <p class="unseen" role="status">
          {live.spoken.value}
        </p>
        {game.tournament && <BoardNote key={id} game={game} place={game.tournament} />}
        <Status game={game} time={live.time} isSending={!!live.unconfirmed.value} />
        <NextGame game={game} />
        <Notes game={game} live={live} />
        <OpeningGuide game={game} live={live} />
        <Offers game={game} />
        <Actions game={game} live={live} />
        <MoveList
          moves={game.moves}
          shown={live.shownMoves.value ?? game.moves.length}
          choices={live.choices.value}
          names={[seatName(game, 0), seatName(game, 1)]}
          onStep={(moves) => live.showMoves(moves)}
        />
        <BoardTools
          onPoint={seats.length > 0 && !game.result ? (point) => live.pickTyped(point) : undefined}
        />
        <p class="detail">
          {describeGame(game)}
          {seats.length === 0 && !game.result && ` · ${t("game.watching")}`}
          {!isSolo(game) && (
            <>
              {" · "}
              <ReportButton
                isPlain
                subject={{
                  kind: "game",
                  game: id,
                  players: game.players.filter((player) => player.id !== me.value?.id),
                }}
              />
            </>
          )}
          {mayVoid && (
            <>
              {" · "}
              <VoidButton game={id} onClosed={() => live.watch()} />
            </>
          )}
        </p>
      </section>
      {hasChat && <Chat key={id} game={game} unread={unread} />}
    </div>
  );
}
