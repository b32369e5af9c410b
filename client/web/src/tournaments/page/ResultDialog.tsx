import type { BoardResult, BoardView } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { nameOf } from "../../ui/users";
import { api } from "../api";
import { Refusal } from "../Refusal";
import { t } from "../texts";
import { formatPoints, formatScores } from "../words";

interface Props {
  id: string;
  round: number;
  board: BoardView;
  onClose(): void;
}

export function ResultDialog({ id, round, board, onClose }: Props) {
  const { attempt, error } = useAttempt();
  const [first = "", second = ""] = board.players.map((name) => nameOf({ name: name ?? "" }));

  async function set(label: string, result: BoardResult): Promise<void> {
    const detail = board.scores
      ? t("direct.replacesResult", { scores: formatScores(board.scores) })
      : board.game && t("direct.stopsGame");
    const question = t("direct.resultSure", { board: board.board, result: label });
    if (detail && !(await confirm({ question, detail, action: t("direct.setResult") }))) return;
    await api.setResult(id, round, board.board, result);
    onClose();
  }

  const choice = (label: string, scores: [number, number], forfeit = false) => (
    <button key={label} type="button" onClick={() => attempt(() => set(label, { scores, forfeit }))}>
      <b aria-hidden="true">{second ? formatScores(scores) : formatPoints(scores[0])}</b> {label}
    </button>
  );
  return (
    <Dialog title={t("call.board", { round, board: board.board })} onClose={onClose}>
      <p>
        <bdi>{first}</bdi> – <bdi>{second || t("tournament.bye")}</bdi>
      </p>
      {second ? (
        <>
          <div class="results">
            {choice(t("result.wins", { name: first }), [1, 0])}
            {choice(t("result.draw"), [0.5, 0.5])}
            {choice(t("result.wins", { name: second }), [0, 1])}
          </div>
          <details>
            <summary>{t("direct.notPlayed")}</summary>
            <div class="results">
              {choice(t("direct.absent", { name: second }), [1, 0], true)}
              {choice(t("direct.absent", { name: first }), [0, 1], true)}
              {choice(t("direct.bothAbsent"), [0, 0], true)}
              {choice(t("result.void"), [0, 0])}
            </div>
          </details>
        </>
      ) : (
        <div class="results">
          {([1, 0.5, 0] as const).map((score) => choice(t("direct.byeScores", { score }), [score, 0]))}
        </div>
      )}
      <Refusal error={error} />
    </Dialog>
  );
}
