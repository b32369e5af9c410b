import { t } from "../i18n";
import type { GameView, Next } from "../protocol.generated";
import { send } from "../state/notices";
import { Disc, nameOf } from "../ui/parts";
import { mySeats } from "./seats";
import type { Table } from "./table";

interface Props {
  game: GameView;
  table: Table;
}

/** Which color you hold and, during an opening, what is to be done now. */
export function OpeningGuide({ game, table }: Props) {
  const { next } = game;
  const [seat, otherSeat] = mySeats(game);
  const color = seat !== undefined && otherSeat === undefined ? game.players[seat]?.color : undefined;
  if (!next || game.settings.opening === "free") return null;
  return (
    <>
      {color && (
        <p class="holding">
          <Disc color={color} />{" "}
          {t(game.may_swap ? "guide.youHoldForNow" : "guide.youHold", { color: t(`color.${color}`) })}
        </p>
      )}
      {game.in_opening && (
        <div class="offer guide">
          <p aria-live="polite">{instruction(game, next, table.task)}</p>
          {game.may_swap && game.declared !== null && (
            <p class="detail">{t("guide.declared", { count: game.declared })}</p>
          )}
          {game.may_swap && table.task === "move" && game.moves.length > 0 && (
            <p class="detail">{t("guide.fair")}</p>
          )}
          <Controls game={game} next={next} table={table} />
        </div>
      )}
    </>
  );
}

function instruction(game: GameView, next: Next, task: Table["task"]): string {
  const values = {
    name: nameOf(game.players[next.seat]),
    number: game.moves.length + 1,
    count: next.count ?? 0,
    color: t(`color.${next.color}`),
  };
  const [first, second] = next.actions;
  switch (task) {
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
      return t(`guide.${task}`, values);
    default:
      return !first || first === "pass" || first === "claim_foul" ? "" : t(`guide.waiting.${first}`, values);
  }
}

function Controls({ game, next, table }: Props & { next: Next }) {
  const about = { game: game.id, version: game.version };
  const { declined, marked } = table.draft.value;
  const count = next.count ?? 0;
  const decline = (declined: boolean) => {
    table.draft.value = { declined, marked: [] };
  };
  const back = declined && (
    <button type="button" onClick={() => decline(false)}>
      {t("guide.back")}
    </button>
  );

  switch (table.task) {
    case "choose_color":
      return (
        <div class="buttons">
          {(["black", "white"] as const).map((color) => (
            <button
              key={color}
              type="button"
              class="primary"
              onClick={() => send({ ...about, type: "choose_color", color })}
            >
              {t(`guide.take.${color}`)}
            </button>
          ))}
          {next.actions[1] && (
            <button type="button" onClick={() => decline(true)}>
              {next.actions[1] === "move" ? t("guide.addTwo") : t("guide.offerMany", { count })}
            </button>
          )}
        </div>
      );
    case "declare":
      return (
        <div class="counts">
          {Array.from({ length: count }, (_, index) => index + 1).map((count) => (
            <button key={count} type="button" onClick={() => send({ ...about, type: "declare", count })}>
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
            onClick={() => send({ ...about, type: "propose", points: marked })}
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
