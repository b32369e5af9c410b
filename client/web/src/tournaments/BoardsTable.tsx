import type { BoardView } from "../protocol.generated";
import { me } from "../state/session";
import { UserLink } from "../ui/users";
import { t } from "./texts";
import { describeResult } from "./words";
import "../ui/tables.css";

interface Props {
  boards: BoardView[];
  /** A director's. */
  onSetResult?(board: number): void;
}

export function BoardsTable({ boards, onSetResult }: Props) {
  return (
    <table class="boards">
      <thead>
        <tr>
          <th scope="col">{t("tournament.board")}</th>
          <th scope="col" class="who first">
            {t("tournament.opens")}
          </th>
          <th scope="col">{t("tournament.result")}</th>
          <th scope="col" class="who">
            {t("tournament.replies")}
          </th>
          {onSetResult && <td />}
        </tr>
      </thead>
      <tbody>
        {boards.map((board) => (
          <Row key={board.board} board={board} onSetResult={onSetResult} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ board, onSetResult }: { board: BoardView } & Pick<Props, "onSetResult">) {
  const [first, second] = board.players;
  const { score, note } = describeResult(board);
  return (
    <tr class={board.player_ids.includes(me.value?.id ?? 0) ? "mine" : undefined}>
      <td>{board.board}</td>
      <td class="who first">
        <UserLink user={{ name: first }} />
      </td>
      <td class="score">
        {board.game ? <a href={`/game/${board.game}`}>{score || t("tournament.watch")}</a> : score || "–"}
        {note && <span class="note">{note}</span>}
      </td>
      <td class="who">{second ? <UserLink user={{ name: second }} /> : t("tournament.bye")}</td>
      {onSetResult && (
        <td>
          <button
            type="button"
            class={board.over_the_board && !board.scores ? "primary" : undefined}
            aria-label={t("direct.setResultOf", { board: board.board })}
            onClick={() => onSetResult(board.board)}
          >
            {t("direct.set")}
          </button>
        </td>
      )}
    </tr>
  );
}
