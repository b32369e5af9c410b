import { t } from "../i18n";
import type { GameView, Next } from "../protocol.generated";
import { send } from "../state/notices";
import { StoneIcon } from "../ui/StoneIcon";
import { openingOf } from "./describe";
import { whyNotMarked } from "./draft";
import type { LiveGame } from "./liveGame";
import { mySeats, seatName } from "./seats";

interface Props {
  game: GameView;
  live: LiveGame;
}

/** Which color you hold and, during an opening, what is to be done now. */
export function OpeningGuide({ game, live }: Props) {
  const { next } = game;
  const [seat, otherSeat] = mySeats(game);
  const color = seat !== undefined && otherSeat === undefined ? game.players[seat]?.color : undefined;
  const { marked, refused } = live.draft.value;
  if (!next || openingOf(game.settings) === "free") return null;
  return (
    <>
      {color && (
        <p class="holding">
          <StoneIcon color={color} />{" "}
          {t(game.may_swap ? "guide.youHoldForNow" : "guide.youHold", { color: t(`color.${color}`) })}
        </p>
      )}
      {game.in_opening && (
        <div class="offer guide">
          <p aria-live="polite" class={refused ? "loss" : undefined}>
            {refused ? whyNotMarked(game, marked, refused) : instruction(game, next, live.myAction)}
          </p>
          {game.may_swap && game.declared !== null && (
            <p class="detail">{t("guide.declared", { count: game.declared })}</p>
          )}
          {game.may_swap && live.myAction === "move" && game.moves.length > 0 && (
            <p class="detail">{t("guide.fair")}</p>
          )}
          <Controls game={game} next={next} live={live} />
        </div>
      )}
    </>
  );
}

function instruction(game: GameView, next: Next, myAction: LiveGame["myAction"]): string {
  const values = {
    name: seatName(game, next.seat),
    number: game.moves.length + 1,
    count: next.count ?? 0,
    color: t(`color.${next.color}`),
  };
  const [first, second] = next.actions;
  switch (myAction) {
    case "move":
      return t(`guide.${next.zone ? "zone" : "move"}.${next.color}`, values);
    case "choose_color":
      return t(
        second === "move" ? "guide.chooseOrMove" : second ? "guide.chooseOrPropose" : "guide.choose",
        values,
      );
    case "declare":
    case "propose":
    case "select":
      return t(`guide.${myAction}`, values);
    default:
      return !first || first === "pass" || first === "claim_foul" ? "" : t(`guide.waiting.${first}`, values);
  }
}

function Controls({ game, next, live }: Props & { next: Next }) {
  const turn = { game: game.id, version: game.version };
  const { skipsColorChoice, marked } = live.draft.value;
  const count = next.count ?? 0;
  const skipColorChoice = (skipsColorChoice: boolean) => {
    live.setDraft({ skipsColorChoice, marked: [] });
  };
  const back = skipsColorChoice && (
    <button type="button" onClick={() => skipColorChoice(false)}>
      {t("guide.back")}
    </button>
  );

  switch (live.myAction) {
    case "choose_color":
      return (
        <div class="buttons">
          {(["black", "white"] as const).map((color) => (
            <button
              key={color}
              type="button"
              class="primary"
              onClick={() => send({ ...turn, type: "choose_color", color })}
            >
              {t(`guide.take.${color}`)}
            </button>
          ))}
          {next.actions[1] && (
            <button type="button" onClick={() => skipColorChoice(true)}>
              {next.actions[1] === "move" ? t("guide.addTwo") : t("guide.offerMany", { count })}
            </button>
          )}
        </div>
      );
    case "declare":
      return (
        <div class="counts">
          {Array.from({ length: count }, (_, index) => index + 1).map((count) => (
            <button key={count} type="button" onClick={() => send({ ...turn, type: "declare", count })}>
              {count}
            </button>
          ))}
        </div>
      );
    case "propose":
      return (
        <div class="buttons">
          <button
            type="button"
            class="primary"
            disabled={marked.length !== count}
            onClick={() => send({ ...turn, type: "propose", points: marked })}
          >
            {t("guide.send", { marked: marked.length, count })}
          </button>
          {back}
        </div>
      );
    default:
      return back || null;
  }
}
