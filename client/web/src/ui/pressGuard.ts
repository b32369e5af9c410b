// Makes a double click, a double tap or a doubled Enter act once, on every screen. For a moment after a
// button or link is pressed, an invisible cover lies on that spot, so the second press reaches neither the
// button nor whatever has taken its place. Controls that are meant to be pressed quickly, such as the step
// buttons, are inside an element with `data-repeats`.

import "./pressGuard.css";

export const GUARDED_FOR = 400;

const root = document.documentElement;
let timer: number | undefined;

function arm(by: "pointer" | "keyboard"): void {
  root.dataset.pressed = by;
  clearTimeout(timer);
  timer = setTimeout(disarm, GUARDED_FOR);
}

function disarm(): void {
  delete root.dataset.pressed;
}

function onKeyboardPress(event: Event): void {
  if (root.dataset.pressed === "keyboard") {
    event.preventDefault();
    event.stopPropagation();
  }
  // An ignored press counts too, so that a key that is held down acts once.
  arm("keyboard");
}

function onClick(event: MouseEvent): void {
  const control = (event.target as Element).closest("button, a[href]");
  if (!event.isTrusted || !control || control.closest("[data-repeats]")) return;
  if (event.detail === 0) {
    onKeyboardPress(event);
    return;
  }
  root.style.setProperty("--pressed-at", `${event.clientY}px auto auto ${event.clientX}px`);
  arm("pointer");
}

// A press on the cover must not take the focus or select text.
function onMouseDown(event: MouseEvent): void {
  if (root.dataset.pressed === "pointer" && (event.target as Element).matches("body, dialog"))
    event.preventDefault();
}

// Someone who has typed or moved the focus since means the next Enter.
function onOtherInput(event: Event): void {
  const isPress = event instanceof KeyboardEvent && (event.key === "Enter" || event.key === " ");
  if (root.dataset.pressed === "keyboard" && !isPress) disarm();
}

addEventListener("click", onClick, true);
addEventListener("mousedown", onMouseDown, true);
addEventListener("keydown", onOtherInput, true);
addEventListener("input", onOtherInput, true);
// Enter in a form that has a button clicks that button. This is for the forms that have none.
addEventListener("submit", (event) => event.submitter || onKeyboardPress(event), true);
