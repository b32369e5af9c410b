import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { askForGame } from "../lobby/start";
import { computerLevels } from "../lobby/state";
import { loadCode } from "../net/code";
import { rest } from "../net/rest";
import type { Request } from "../net/socket";
import type { GameView, Next } from "../protocol.generated";
import { send, showError } from "../state/notices";
import { socket } from "../state/session";
import { tournamentPath } from "../tournaments/api";
import { paceOf } from "./describe";
import type { LiveGame } from "./liveGame";
import { openOffers } from "./Offers";
import { isSolo, mySeats, other, type Seat } from "./seats";

const CONFIRM_WITHIN = 5000;

interface Props {
  game: GameView;
  live: LiveGame;
}

export function Actions({ game, live }: Props) {
  const seats = mySeats(game);
  const mayAnalyze =
    !game.settings.rated && game.policy.may_use_engine && (seats.length === 0 || isSolo(game));
  return (
    <div class="buttons actions">
      {game.result && <AfterTheGame game={game} isPlayer={seats.length > 0} />}
      {game.next && seats.length > 0 && (
        <DuringTheGame game={game} next={game.next} seats={seats} live={live} />
      )}
      {game.next && (mayAnalyze || paceOf(game.settings) === "slow") && (
        <a class="button" href={`/analysis?game=${game.id}`}>
          {t(mayAnalyze ? "game.analyze" : "game.tryMoves")}
        </a>
      )}
      <Save id={game.id} />
    </div>
  );
}

function Save({ id }: { id: string }) {
  // The dialog belongs to the analysis screen, whose code is fetched only when it is needed.
  const [loaded, setLoaded] = useState<typeof import("../analysis/SaveDialog")>();
  const open = () => loadCode(import("../analysis/SaveDialog"), showError).then(setLoaded);
  return (
    <>
      <button type="button" onClick={open}>
        {t("analysis.save")}
      </button>
      {loaded && (
        <loaded.SaveDialog
          name={`wuzi-${id}`}
          write={(format) => rest.gameFile(id, format)}
          onClose={() => setLoaded(undefined)}
        />
      )}
    </>
  );
}

function DuringTheGame({ game, next, seats, live }: Props & { next: Next; seats: Seat[] }) {
  const turn = { game: game.id, version: game.version };
  const holdsBothSeats = seats.length === 2;
  const lastMover = game.can_undo[other(next.seat)] ? other(next.seat) : next.seat;
  const undoSeat = holdsBothSeats ? lastMover : (seats[0] ?? 0);
  const hasOffered = (kind: string) =>
    game.offers.some((offer) => offer.kind === kind && seats.includes(offer.seat));

  // A user who holds both seats offers the undo for the last mover, and accepts it for the other seat.
  async function undo(): Promise<void> {
    const request = { game: game.id, kind: "undo" } as const;
    await socket.request({ ...request, type: "offer", seat: undoSeat });
    if (holdsBothSeats)
      await socket.request({ ...request, type: "answer", seat: other(undoSeat), accept: true });
  }

  return (
    <>
      {game.policy.may_undo && (
        <button
          type="button"
          disabled={hasOffered("undo") || !game.can_undo[undoSeat]}
          onClick={() => undo().catch(showError)}
        >
          {t("game.undo")}
        </button>
      )}
      {isSolo(game) && !game.tournament && (
        <>
          <button type="button" disabled={!game.can_redo} onClick={() => send({ ...turn, type: "redo" })}>
            {t("game.redo")}
          </button>
          <button
            type="button"
            disabled={!game.can_change_sides}
            onClick={() => send({ ...turn, type: "change_sides" })}
          >
            {t("game.changeSides")}
          </button>
        </>
      )}
      {isSolo(game) && game.policy.may_use_engine && computerLevels.value.length > 0 && (
        <button type="button" disabled={!seats.includes(next.seat)} onClick={() => live.askForHint()}>
          {t("computer.hint")}
        </button>
      )}
      {next.actions.includes("pass") && (
        <ConfirmButton
          key={`pass ${game.version}`}
          label={t("game.pass")}
          question={t(game.moves.at(-1) === "pass" ? "game.passDraws" : "game.passSure")}
          request={{ ...turn, type: "pass" }}
          disabled={!seats.includes(next.seat)}
        />
      )}
      {next.actions.includes("claim_foul") && seats.includes(next.seat) && (
        <ConfirmButton
          label={t("game.claim")}
          question={t("game.claimSure")}
          request={{ ...turn, type: "claim_foul" }}
        />
      )}
      <button
        type="button"
        disabled={hasOffered("draw") || game.can_abort}
        onClick={() => send({ type: "offer", game: game.id, kind: "draw" })}
      >
        {t("game.draw")}
      </button>
      {game.can_abort && paceOf(game.settings) === "slow" ? (
        // It lies where "Next game" was a moment ago, and the game may have taken days to arrange.
        <ConfirmButton
          label={t("game.abort")}
          question={t("game.abortSure")}
          request={{ type: "abort", game: game.id }}
        />
      ) : game.can_abort ? (
        <button type="button" onClick={() => send({ type: "abort", game: game.id })}>
          {t("game.abort")}
        </button>
      ) : (
        <ConfirmButton
          label={t("game.resign")}
          question={t("game.resignSure")}
          request={{ type: "resign", game: game.id }}
        />
      )}
    </>
  );
}

interface ConfirmProps {
  label: string;
  question: string;
  request: Request;
  disabled?: boolean;
}

/** A button for something costly. It asks in its own place, since a dialog would hide the board and the clocks. */
function ConfirmButton({ label, question, request, disabled }: ConfirmProps) {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    if (!armed) return;
    const timer = setTimeout(() => setArmed(false), CONFIRM_WITHIN);
    return () => clearTimeout(timer);
  }, [armed]);
  return (
    <button
      type="button"
      class={armed ? "danger" : undefined}
      disabled={disabled}
      onClick={() => {
        if (armed) send(request);
        setArmed(!armed);
      }}
    >
      {armed ? question : label}
    </button>
  );
}

function AfterTheGame({ game, isPlayer }: { game: GameView; isPlayer: boolean }) {
  return (
    <>
      {game.tournament && (
        <a class="button primary" href={tournamentPath(game.tournament.id)}>
          {t("call.toTournament")}
        </a>
      )}
      {game.rematch ? (
        <a class="button primary" href={`/game/${game.rematch}`}>
          {t("game.toRematch")}
        </a>
      ) : (
        isPlayer &&
        game.policy.may_rematch &&
        openOffers(game).length === 0 && (
          <button
            type="button"
            class="primary"
            onClick={() => askForGame({ type: "offer", game: game.id, kind: "rematch" }).catch(showError)}
          >
            {t("game.rematch")}
          </button>
        )
      )}
      {game.moves.length > 1 && (
        <a class="button" href={`/analysis?game=${game.id}&review`}>
          {t("game.review")}
        </a>
      )}
      {!game.tournament && (
        <a class="button" href="/">
          {t("game.newGame")}
        </a>
      )}
    </>
  );
}
