import type { OpenChapter } from "./openChapter";
import { t, wordFor } from "./texts";

const SYMBOLS = { move: "●", letter: "A", text: "abc", triangle: "△", circle: "○", square: "□", cross: "×" };

/** What a click on the board does. */
export type Tool = keyof typeof SYMBOLS;

/** These are no radio buttons, which would keep the arrow keys from stepping through the moves. */
export function ToolButtons({ tool, onChange }: { tool: Tool; onChange(tool: Tool): void }) {
  return (
    <fieldset class="toolbar" aria-label={t("tool.all")} data-repeats>
      {(Object.keys(SYMBOLS) as Tool[]).map((name) => (
        <button
          key={name}
          type="button"
          aria-label={t(`tool.${name}`)}
          title={t(`tool.${name}`)}
          aria-pressed={name === tool}
          onClick={() => onChange(name)}
        >
          {SYMBOLS[name]}
        </button>
      ))}
    </fieldset>
  );
}

interface ActProps {
  name: string;
  /** Shown in place of the name. */
  symbol?: string;
  title?: string;
  isOn: boolean;
  onClick(): void;
}

function Act({ name, symbol, title = symbol && name, isOn, onClick }: ActProps) {
  return (
    <button type="button" aria-label={symbol && name} title={title} aria-disabled={!isOn} onClick={onClick}>
      {symbol ?? name}
    </button>
  );
}

/** What can be done to the move on the board, and taken back. */
export function EditButtons({ open }: { open: OpenChapter }) {
  const { rank, siblings } = open;
  function revising(op: "delete" | "undo" | "redo"): ActProps {
    return { name: t(`edit.${op}`), isOn: open.can(op), onClick: () => open.revise(op) };
  }
  function titleOf(op: "undo" | "redo"): string | undefined {
    const what = open.outbox.waiting.length === 0 && open.sync.latest.value?.[op];
    return what ? t(`edit.${op}Of`, { what: wordFor("edit.op", what) }) : undefined;
  }
  return (
    <fieldset class="toolbar editing" aria-label={t("edit.all")}>
      <Act name={t("edit.promote")} isOn={!open.isOnMainLine} onClick={() => open.promote()} />
      <Act name={t("edit.earlier")} symbol="↑" isOn={rank > 0} onClick={() => open.reorderBy(-1)} />
      <Act
        name={t("edit.later")}
        symbol="↓"
        isOn={rank < siblings.length - 1}
        onClick={() => open.reorderBy(1)}
      />
      <Act {...revising("delete")} />
      <Act {...revising("undo")} title={titleOf("undo")} />
      <Act {...revising("redo")} title={titleOf("redo")} symbol="↷" />
    </fieldset>
  );
}
