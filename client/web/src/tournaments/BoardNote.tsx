import { useCallback } from "preact/hooks";
import { isAborted } from "../game/Status";
import { mySeats } from "../game/seats";
import { t } from "../i18n";
import { Failure } from "../net/failure";
import type { BoardView, GameView, TournamentBoard } from "../protocol.generated";
import { useLoaded } from "../ui/hooks";
import { nameOf } from "../ui/users";
import { api, tournamentPath } from "./api";
import { useCallsInPlace } from "./calls";
import { knownNames } from "./own";
import { isSlow } from "./slow";
import "./calls.css";

interface Props {
  game: GameView;
  place: TournamentBoard;
}

/** For the game screen: which tournament, round and board this is, and what not coming costs. */
export function BoardNote({ game, place }: Props) {
  const { id, round, board } = place;
  const { value: name = knownNames.get(id) } = useLoaded(
    useCallback(async () => knownNames.get(id) ?? (await api.view(id)).name, [id]),
  );
  const awaitsFirstMove = isSlow(game)
    ? !game.result && game.has_acted?.includes(false)
    : game.countdowns.some(({ kind }) => kind === "first_move");
  const isWaiting = mySeats(game).length > 0 && awaitsFirstMove;
  const call = useCallsInPlace(id, !!game.result);
  return (
    <div class="board-note detail">
      <a href={tournamentPath(id)}>
        <bdi>{name ?? t("nav.tournaments")}</bdi>
        <span>{t("call.board", { round, board })}</span>
      </a>
      {isWaiting && <p>{t("call.mustMove")}</p>}
      {game.result && isAborted(game.result) && <Ruling place={place} />}
      <div role="status">{call && <p class="ruling">{call}</p>}</div>
    </div>
  );
}

/** A forfeit, or a director's result, belongs to the board. The game itself was only aborted. */
function Ruling({ place: { id, round, board } }: { place: TournamentBoard }) {
  const load = useCallback(async () => {
    const found = (await api.round(id, round)).items[board - 1];
    // The board gets its result a moment after the game ends.
    if (found && !found.scores) throw new Failure("unavailable");
    return found;
  }, [id, round, board]);
  const { value } = useLoaded(load);
  return <div role="status">{value && <p class="ruling">{describeRuling(value)}</p>}</div>;
}

function describeRuling({ players, scores, outcome, corrected }: BoardView): string {
  const name = players[scores?.indexOf(1) ?? -1];
  if (name) return t(outcome === "forfeit" ? "call.forfeitWin" : "call.givenWin", { name: nameOf({ name }) });
  if (scores?.some(Boolean)) return t("call.givenDraw");
  return t(outcome === "forfeit" && !corrected ? "call.bothMissing" : "call.noResult");
}
