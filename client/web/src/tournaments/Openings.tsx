import { Diagram } from "../board/Drawing";
import { centerOf, pointAt } from "../board/geometry";
import { stonesOf } from "../board/stones";
import type { PrescribedOpening } from "../protocol.generated";
import { t } from "./texts";
import { describeOpening } from "./words";
import "./openings.css";

const MIDDLE = 7;

/** The middle of the board, if the stones are all there: the numbers on a whole one are too small to read. */
function closeUp(moves: string[], size: number): { moves: string[]; size: number } {
  const shift = Math.floor(size / 2) - Math.floor(MIDDLE / 2);
  const inside = moves.flatMap((point) => {
    const { cx, cy } = centerOf(point, size);
    return pointAt(cx - shift, cy - shift, MIDDLE) ?? [];
  });
  return shift > 0 && inside.length === moves.length ? { moves: inside, size: MIDDLE } : { moves, size };
}

interface Props {
  openings: PrescribedOpening[];
  size: number;
  onRemove?(index: number): void;
}

/** Prescribed openings, each on a small board. */
export function Openings({ openings, size, onRemove }: Props) {
  return (
    <ol class="openings">
      {[...openings.entries()].map(([index, opening]) => {
        const shown = closeUp(opening.moves, size);
        const stones = stonesOf(shown.moves).map((stone) => ({ ...stone, label: stone.number }));
        const name = describeOpening(opening);
        return (
          <li key={index}>
            <Diagram size={shown.size} stones={stones} label={opening.moves.join(" ")} />
            <span>{openings.length > 1 ? `${index + 1}. ${name}` : name}</span>
            {onRemove && (
              <button
                type="button"
                aria-label={t("direct.removeName", { name })}
                onClick={() => onRemove(index)}
              >
                {t("direct.remove")}
              </button>
            )}
          </li>
        );
      })}
    </ol>
  );
}
