// The decisions of an opening, for the move list: swaps, declared numbers and offered fifth moves.

import { t } from "../i18n";
import type { Choice, GameEvent } from "../protocol.generated";

type Event = GameEvent["event"];

/** The choices made after each move, as a record keeps them. `setUp` moves came before the first event. */
export function choicesIn(events: Event[], setUp: number): Choice[][] {
  const choices: Choice[][] = Array.from({ length: setUp }, () => []);
  for (const event of events) {
    const latest = choices.at(-1);
    if (event.kind === "moved" || event.kind === "selected") choices.push([]);
    else if (event.kind === "undone") choices.length -= event.moves;
    else if (event.kind === "color_chosen") latest?.push({ seat: event.seat, color: event.color });
    else if (event.kind === "declared") latest?.push({ seat: event.seat, count: event.count });
    else if (event.kind === "proposed") latest?.push({ seat: event.seat, points: event.points });
  }
  return choices;
}

/** A sentence for each choice. The first seat begins with Black. */
export function describeChoices(
  choices: (Choice[] | undefined)[],
  names: (string | undefined)[],
): string[][] {
  let blackSeat = 0;
  function describe({ seat, color, count, points }: Choice): string {
    const name = names[seat] || t(seat === 0 ? "choice.first" : "choice.second");
    if (count) return t("choice.declared", { name, count });
    // The choices that some files keep do not say truly who offered.
    if (!color) return t("choice.proposed", { moves: points?.join(", ") ?? "" });
    const before = blackSeat;
    blackSeat = color === "black" ? seat : 1 - seat;
    return t(`choice.${before === blackSeat ? "kept" : "swapped"}.${color}`, { name });
  }
  return choices.map((made = []) => made.map(describe));
}
