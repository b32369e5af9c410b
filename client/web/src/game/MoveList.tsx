import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";

export function MoveList({ moves }: { moves: string[] }) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    if (moves.length) list.current?.scrollTo(list.current.scrollWidth, list.current.scrollHeight);
  }, [moves.length]);
  return (
    <ol class="moves" ref={list} aria-label={t("game.moves")}>
      {moves.map((move, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a move's number is its identity
        <li key={index}>{move === "pass" ? t("game.pass") : move}</li>
      ))}
    </ol>
  );
}
