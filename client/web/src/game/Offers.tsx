import { Attention } from "../app/Attention";
import { t } from "../i18n";
import { askForGame } from "../lobby/start";
import { seeks } from "../lobby/state";
import type { GameView, OfferView } from "../protocol.generated";
import { send, showError } from "../state/notices";
import { isSolo, mySeats, other, seatName } from "./seats";

/** A rematch offer is a seek, not part of the game's log, so it is read from the lobby's state. */
export function openOffers(game: GameView): OfferView[] {
  if (!game.result) return game.offers;
  const rematch = seeks.value.find((seek) => seek.rematch_of === game.id);
  if (!rematch || rematch.seat === null) return [];
  return [{ kind: "rematch", seat: other(rematch.seat), removes: [] }];
}

export function Offers({ game }: { game: GameView }) {
  const seats = mySeats(game);
  // An answer may take longer than the days that are left.
  const isOnMyDays = !!game.deadline && seats.some((seat) => seat === game.next?.seat);
  return (
    <div class="offers" aria-live="polite">
      {openOffers(game).map(({ kind, seat, removes }) => {
        const values = { name: seatName(game, seat), moves: removes.join(", ") || t("game.pass") };
        const answer = (accept: boolean) => {
          const request = { type: "answer", game: game.id, seat: other(seat), kind, accept } as const;
          return kind === "rematch" && accept ? askForGame(request).catch(showError) : send(request);
        };
        return (
          <div key={kind + seat} class="offer">
            <p>{t(kind === "rematch" ? "lobby.rematchBy" : `offer.${kind}`, values)}</p>
            {seats.includes(other(seat)) ? (
              <div class="buttons">
                {kind !== "rematch" && !isSolo(game) && <Attention topic={game.id} />}
                <button type="button" class="primary" onClick={() => answer(true)}>
                  {t("offer.accept")}
                </button>
                <button type="button" onClick={() => answer(false)}>
                  {t("offer.decline")}
                </button>
              </div>
            ) : (
              <p class="detail waiting">{t(isOnMyDays ? "offer.waitingOnMyTime" : "offer.waiting")}</p>
            )}
          </div>
        );
      })}
    </div>
  );
}
