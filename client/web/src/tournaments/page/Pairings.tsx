import { useCallback, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { TournamentView } from "../../protocol.generated";
import { useFresh } from "../../ui/fresh";
import { Placeholder } from "../../ui/loading";
import { useLongList } from "../../ui/longList";
import { api, tournamentPath } from "../api";
import { BoardsTable } from "../BoardsTable";
import { currentBoards } from "../changes";
import { isSlow } from "../slow";
import { t } from "../texts";
import { directs } from "../watching";
import { describeOpening } from "../words";
import { ResultDialog } from "./ResultDialog";
import { useStamp } from "./stamp";

export function Pairings({ view }: { view: TournamentView }) {
  const { id, openings } = view;
  const { query, route } = useLocation();
  const rounds = Array.from({ length: view.round }, (_, index) => index + 1);
  const usual = isSlow(view) ? 1 : view.round;
  const round = rounds.find((one) => String(one) === query.round) ?? usual;
  const isPushed = round === view.round || isSlow(view);
  const load = useCallback(async () => (isPushed ? undefined : api.round(id, round)), [id, round, isPushed]);
  const { value, error } = useFresh(load, useStamp(view));
  const boards = isPushed ? currentBoards(view).filter((board) => board.round === round) : value?.items;
  const { shown, finder, more } = useLongList(boards ?? [], ({ players }) => players);
  // The round is noted too: the next one may start while the dialog is open.
  const [picked, setPicked] = useState<{ round: number; board: number }>();
  const pick = useCallback((board: number) => setPicked({ round, board }), [round]);
  const board = picked?.round === round ? boards?.[picked.board - 1] : undefined;
  const opening = openings[(round - 1) % openings.length];
  return (
    <>
      <div class="filters">
        <select
          aria-label={t("tournament.round")}
          value={round}
          onChange={({ currentTarget: { value } }) =>
            route(`${tournamentPath(id)}?show=pairings${+value === usual ? "" : `&round=${value}`}`, true)
          }
        >
          {rounds.map((round) => (
            <option key={round} value={round}>
              {t("tournament.roundNumber", { round })}
            </option>
          ))}
        </select>
        {finder}
        {opening && <span class="detail">{t("tournament.opening", { name: describeOpening(opening) })}</span>}
      </div>
      {boards ? (
        <BoardsTable boards={shown} onSetResult={directs(view) ? pick : undefined} />
      ) : (
        <Placeholder error={error} />
      )}
      {more}
      {board && <ResultDialog id={id} round={round} board={board} onClose={() => setPicked(undefined)} />}
    </>
  );
}
