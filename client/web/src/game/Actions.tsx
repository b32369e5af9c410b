import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import type { Request } from "../net/socket";
import type { GameView, Next } from "../protocol.generated";
import { complain, send } from "../state/notices";
import { socket } from "../state/session";
import { openOffers } from "./Offers";
import { mySeats, other, type Seat } from "./table";

const CONFIRM_WITHIN = 3000;

interface Props {
  game: GameView;
  onHint(): void;
}

export function Actions({ game, onHint }: Props) {
  const seats = mySeats(game);
  if (game.result) return <AfterTheGame game={game} isPlayer={seats.length > 0} />;
  return game.next && seats.length > 0 ? (
    <DuringTheGame game={game} next={game.next} seats={seats} onHint={onHint} />
  ) : null;
}

function DuringTheGame({ game, next, seats, onHint }: Props & { next: Next; seats: Seat[] }) {
  const solo = seats.length === 2;
  const lastMover = game.can_undo[other(next.seat)] ? other(next.seat) : next.seat;
  const undoer = solo ? lastMover : (seats[0] ?? 0);
  const asked = (kind: string) =>
    game.offers.some((offer) => offer.kind === kind && seats.includes(offer.seat));

  // On one device there is nobody to ask, so the last mover asks and the other seat agrees.
  async function undo(): Promise<void> {
    const request = { game: game.id, kind: "undo" } as const;
    await socket.request({ ...request, type: "offer", seat: undoer });
    if (solo) await socket.request({ ...request, type: "answer", seat: other(undoer), accept: true });
  }

  return (
    <div class="buttons">
      <button
        type="button"
        disabled={asked("undo") || !game.can_undo[undoer]}
        onClick={() => undo().catch(complain)}
      >
        {t("game.undo")}
      </button>
      {game.players.some((player) => player.computer_level) && (
        <button
          type="button"
          disabled={!seats.includes(next.seat) || next.actions[0] !== "move"}
          onClick={onHint}
        >
          {t("computer.hint")}
        </button>
      )}
      {next.actions.includes("pass") && (
        <button
          type="button"
          disabled={!seats.includes(next.seat)}
          onClick={() => send({ type: "pass", game: game.id, version: game.version })}
        >
          {t("game.pass")}
        </button>
      )}
      {next.actions.includes("claim_foul") && seats.includes(next.seat) && (
        <Confirmed
          label={t("game.claim")}
          question={t("game.claimSure")}
          request={{ type: "claim_foul", game: game.id, version: game.version }}
        />
      )}
      <button
        type="button"
        disabled={asked("draw") || game.can_abort}
        onClick={() => send({ type: "offer", game: game.id, kind: "draw" })}
      >
        {t("game.draw")}
      </button>
      {game.can_abort ? (
        <button type="button" onClick={() => send({ type: "abort", game: game.id })}>
          {t("game.abort")}
        </button>
      ) : (
        <Confirmed
          label={t("game.resign")}
          question={t("game.resignSure")}
          request={{ type: "resign", game: game.id }}
        />
      )}
    </div>
  );
}

/** A button for something costly, which must be pressed twice. */
function Confirmed({ label, question, request }: { label: string; question: string; request: Request }) {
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
      onClick={() => (armed ? send(request) : setArmed(true))}
    >
      {armed ? question : label}
    </button>
  );
}

function AfterTheGame({ game, isPlayer }: { game: GameView; isPlayer: boolean }) {
  return (
    <div class="buttons">
      {game.rematch ? (
        <a class="button" href={`/game/${game.rematch}`}>
          {t("game.toRematch")}
        </a>
      ) : (
        isPlayer &&
        openOffers(game).length === 0 && (
          <button
            type="button"
            class="primary"
            onClick={() => send({ type: "offer", game: game.id, kind: "rematch" })}
          >
            {t("game.rematch")}
          </button>
        )
      )}
      <a class="button" href="/">
        {t("game.newGame")}
      </a>
    </div>
  );
}
