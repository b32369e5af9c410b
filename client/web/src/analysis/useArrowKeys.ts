import { useLayoutEffect } from "preact/hooks";

function release(controls: string): void {
  document.querySelector<HTMLElement>(`:is(${controls}):focus:not(dialog *)`)?.blur();
}

/** Keeps the arrow keys stepping through the moves after a click on something that has its own use for them. */
export function useArrowKeys(): void {
  useLayoutEffect(() => {
    const stop = new AbortController();
    let isPointing = false;
    const noteInput = (event: Event) => {
      isPointing = event.type === "pointerdown";
    };
    addEventListener("pointerdown", noteInput, stop);
    addEventListener("keydown", noteInput, stop);
    // The board gets no click if the faint stone that was pressed has given way to a real one.
    addEventListener("mouseup", () => release(".board"), stop);
    addEventListener("click", () => isPointing && release("[type=radio], [type=checkbox]"), stop);
    addEventListener("change", () => isPointing && release("select"), stop);
    return () => stop.abort();
  }, []);
}
