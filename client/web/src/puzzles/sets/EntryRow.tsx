import { linkTo } from "../../analysis/link";
import type { SetEntry } from "../../protocol.generated";
import { colorToMove, goalName } from "../words";
import { isWaiting, setPath } from "./api";
import { Thumbnail } from "./fields";
import { t, wordFor } from "./texts";
import { entryName, flawOf, originOf } from "./words";

interface Props {
  set: string;
  entry: SetEntry;
  /** From 0. One that is not sound has none. */
  place?: number;
  count: number;
  onMove(to: number): void;
  onEdit(): void;
  onRemove(): void;
}

export function EntryRow({ set, entry, place, count, onMove, onEdit, onRemove }: Props) {
  const { position, goal, rating, number } = entry;
  const name = entryName(entry, place);
  const facts = [
    position && wordFor("rule", position.rule),
    position &&
      t(entry.side_guessed ? "item.guessed" : "item.toMove", {
        color: t(`color.${colorToMove(position.setup)}`),
      }),
    goal && goalName(goal),
    rating && t("item.rating", { rating }),
    entry.flaw && entry.name && number && originOf(entry),
  ];
  const mover = (word: "up" | "down", sign: string, to: number) => {
    const isPossible = to >= 0 && to < count;
    return (
      <button
        type="button"
        aria-label={t(`item.${word}`, { name })}
        aria-disabled={!isPossible}
        onClick={() => isPossible && onMove(to)}
      >
        {sign}
      </button>
    );
  };
  return (
    <li>
      <Thumbnail position={position} />
      <div class="what">
        <b dir="auto">{name}</b>
        <span class="detail">{facts.filter(Boolean).join(" · ")}</span>
        {isWaiting(entry) && <span class="detail">{t("item.checking")}</span>}
        {entry.flaw && <span class="loss">{flawOf(entry)}</span>}
        {entry.comment && (
          <span class="detail comment">{t("item.commented", { comment: entry.comment })}</span>
        )}
        <span class="links">
          {entry.puzzle && (
            <a class="detail" href={`${setPath(set)}/${entry.puzzle}`}>
              {t("item.try")}
            </a>
          )}
          {position && entry.drawn && (
            <a class="detail" href={linkTo(position)}>
              {t("item.analyze")}
            </a>
          )}
        </span>
      </div>
      <span class="acts">
        {place !== undefined && [mover("up", "↑", place - 1), mover("down", "↓", place + 1)]}
        {position && (
          <button type="button" aria-label={t("item.editNamed", { name })} onClick={onEdit}>
            {t("item.edit")}
          </button>
        )}
        <button type="button" aria-label={t("item.removeNamed", { name })} onClick={onRemove}>
          {t("item.remove")}
        </button>
      </span>
    </li>
  );
}
