import { useLayoutEffect } from "preact/hooks";
import { useArrowKeys } from "../analysis/useArrowKeys";
import { isKeyTaken } from "../game/MoveList";
import { Dialog } from "../ui/Dialog";
import type { Tool } from "./EditButtons";
import type { OpenChapter } from "./openChapter";
import { t } from "./texts";

type Keys = Record<string, () => void>;

interface Handlers {
  onHelp(): void;
  onTool(tool: Tool): void;
}

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const isCommand = ctrlKey || metaKey;
  // Some keyboards need Shift for a digit or a question mark.
  const isShifted = shiftKey && (isCommand || key.length > 1);
  return `${isCommand ? "Ctrl+" : ""}${isShifted ? "Shift+" : ""}${key.length > 1 ? key : key.toUpperCase()}`;
}

function readingKeys(open: OpenChapter, { onHelp }: Handlers): Keys {
  const { cursor } = open;
  const numbered = open.notes.value.continuations.slice(0, 9);
  return {
    ArrowUp: () => open.switchBy(-1),
    ArrowDown: () => open.switchBy(1),
    PageUp: () => open.goToFork(-1),
    PageDown: () => open.goToFork(1),
    Home: () => cursor.goTo(0),
    End: () => cursor.goTo(cursor.line.value.length - 1),
    ...Object.fromEntries(numbered.map((move, index) => [index + 1, () => open.follow(move)])),
    "?": onHelp,
  };
}

function editingKeys(open: OpenChapter, { onTool }: Handlers): Keys {
  return {
    C: () => document.querySelector<HTMLElement>(".study-comment textarea")?.focus(),
    L: () => onTool("letter"),
    T: () => onTool("text"),
    Escape: () => onTool("move"),
    M: () => open.promote(),
    "Shift+ArrowUp": () => open.reorderBy(-1),
    "Shift+ArrowDown": () => open.reorderBy(1),
    Delete: () => open.revise("delete"),
    Backspace: () => open.revise("delete"),
    "Ctrl+Z": () => open.revise("undo"),
    "Ctrl+Shift+Z": () => open.revise("redo"),
    "Ctrl+Y": () => open.revise("redo"),
  };
}

/** The list of moves takes the left and right arrows itself. */
export function useKeys(open: OpenChapter, mayEdit: boolean, handlers: Handlers): void {
  useArrowKeys();
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (isKeyTaken(event)) return;
      const name = nameOf(event);
      // A key that is held down may run through a line, but should not delete one.
      const edit = mayEdit && !event.repeat ? editingKeys(open, handlers)[name] : undefined;
      const act = edit ?? readingKeys(open, handlers)[name];
      if (!act) return;
      event.preventDefault();
      act();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

const READING = { step: "← →", switch: "↑ ↓", pick: "1 – 9", fork: "PgUp PgDn", ends: "Home End" };
const EDITING = {
  comment: "C",
  tools: "L T Esc",
  promote: "M",
  reorder: "Shift+↑ Shift+↓",
  delete: "Delete",
  undo: "Ctrl+Z Ctrl+Y",
};

export function KeysDialog({ mayEdit, onClose }: { mayEdit: boolean; onClose(): void }) {
  const rows = Object.entries({ ...READING, ...(mayEdit && EDITING) });
  return (
    <Dialog title={t("keys.title")} onClose={onClose}>
      <dl class="keys">
        {rows.map(([name, keys]) => (
          <div key={name}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{t(`keys.${name as keyof (typeof READING & typeof EDITING)}`)}</dd>
          </div>
        ))}
      </dl>
      <p class="detail">{t("keys.mouse")}</p>
    </Dialog>
  );
}
