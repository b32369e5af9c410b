import { useCallback, useState } from "preact/hooks";
import { failedWith } from "../../net/failure";
import type { FixedBoard, RoundView, TournamentView } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { useFresh } from "../../ui/fresh";
import { Placeholder } from "../../ui/loading";
import { useLongList } from "../../ui/longList";
import { nameOf, RealName } from "../../ui/users";
import { api } from "../api";
import { Refusal } from "../Refusal";
import { t } from "../texts";
import { byStandings, type Place, withExchange, withRealBoard } from "./pairing";
import { useStamp } from "./stamp";

/** For directors: the next round as it would start now. */
export function NextRound({ view }: { view: TournamentView }) {
  if (view.playing) return <p class="empty">{t("direct.pairedLater", { round: view.round })}</p>;
  return <Preview key={view.round} view={view} />;
}

function Preview({ view }: { view: TournamentView }) {
  const { id } = view;
  const { value, error } = useFresh(
    useCallback(() => api.pairing(id), [id]),
    useStamp(view),
  );
  // The answer to a change is newer than the loaded round, until that is loaded again.
  const [changed, setChanged] = useState<{ since?: RoundView; round: RoundView }>();
  const round = changed && changed.since === value ? changed.round : value;
  if (failedWith(error, "cannot_pair")) return <Unpairable view={view} cause={error} />;
  if (error) return <Refusal error={error} />;
  if (!round) return <Placeholder />;
  return <Editor view={view} round={round} onChange={(round) => setChanged({ since: value, round })} />;
}

function Unpairable({ view, cause }: { view: TournamentView; cause: unknown }) {
  const { attempt, error } = useAttempt();
  const boards = { round: view.round + 1, boards: byStandings(view.standings), force: true };
  return (
    <>
      <Refusal error={error ?? cause} />
      <button type="button" onClick={() => attempt(() => api.fixPairing(view.id, boards))}>
        {t("direct.pairWithRepeats")}
      </button>
    </>
  );
}

interface Props {
  view: TournamentView;
  round: RoundView;
  onChange(round: RoundView): void;
}

function Editor({ view, round: { round, items }, onChange }: Props) {
  // By name, since a late entry may move the player to another board.
  const [picked, setPicked] = useState<string>();
  const { attempt, error } = useAttempt();
  const { shown, finder, more } = useLongList(items, ({ players }) => players);
  const isSwiss = view.format === "swiss";
  const placeOf = (name: string): Place => {
    const index = items.findIndex(({ players }) => players.includes(name));
    return [index, items[index]?.players[0] === name ? 0 : 1];
  };
  const from = picked && placeOf(picked)[0] >= 0 ? placeOf(picked) : undefined;

  async function fix(boards: FixedBoard[]): Promise<void> {
    setPicked(undefined);
    try {
      onChange(await api.fixPairing(view.id, { round, boards }));
    } catch (error) {
      if (!failedWith(error, "repeated_pairing")) throw error;
      const question = {
        question: t("direct.repeatSure"),
        detail: t("error.repeated_pairing"),
        action: t("direct.repeat"),
      };
      if (await confirm(question)) onChange(await api.fixPairing(view.id, { round, boards, force: true }));
    }
  }

  function pick(name: string): void {
    if (from && name !== picked) attempt(() => fix(withExchange(items, from, placeOf(name))));
    else setPicked(name === picked ? undefined : name);
  }

  return (
    <>
      <p role="status">
        {from && picked
          ? t("direct.pickOther", { name: nameOf({ name: picked }) })
          : t(isSwiss ? "direct.pickSwiss" : "direct.pickRoundRobin", { round })}
      </p>
      {finder}
      <Refusal error={error} />
      <ol class="next-round">
        {shown.map((board) => (
          <li key={board.board} class={board.fixed ? "fixed" : undefined}>
            <span class="detail">{board.board}</span>
            {([0, 1] as const).map((seat) => {
              const name = board.players[seat];
              if (name === null || board.computer === seat)
                return <span key={seat}>{name ? nameOf({ name }) : t("tournament.bye")}</span>;
              return (
                <button
                  key={seat}
                  type="button"
                  aria-pressed={name === picked}
                  disabled={!isSwiss && !!from && items[from[0]] !== board}
                  onClick={() => pick(name)}
                >
                  {nameOf({ name })}
                  <RealName of={name} />
                </button>
              );
            })}
            {!view.over_the_board && !board.outcome && board.computer === null && (
              <label class="checkbox">
                <input
                  type="checkbox"
                  checked={board.over_the_board}
                  onChange={() => attempt(() => fix(withRealBoard(items, board, !board.over_the_board)))}
                />
                {t("tournament.realBoard")}
              </label>
            )}
          </li>
        ))}
      </ol>
      {more}
      {items.some(({ fixed }) => fixed) && (
        <div class="heading">
          <p class="detail">{t("direct.fixedMeans")}</p>
          <button
            type="button"
            onClick={() =>
              attempt(
                async () =>
                  (await confirm({ question: t("direct.unfixSure"), action: t("direct.unfixNow") })) &&
                  fix([]),
              )
            }
          >
            {t("direct.unfix")}
          </button>
        </div>
      )}
    </>
  );
}
