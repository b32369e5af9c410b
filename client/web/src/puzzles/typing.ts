import { useEffect } from "preact/hooks";

/** A letter typed anywhere on the screen begins a move, so that each new puzzle needs no walk to the box. */
export function useTypingAnywhere(): void {
  useEffect(() => {
    function onKeyDown({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void {
      if (!/^[a-z]$/i.test(key) || ctrlKey || metaKey || altKey) return;
      if (target instanceof Element && target.closest("input, select, textarea, dialog, header")) return;
      if (document.querySelector("dialog[open]")) return;
      document.querySelector<HTMLElement>(".solver input[name=point]")?.focus({ preventScroll: true });
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
