// A control that is removed or disabled while it has the focus drops the focus to the page, and Tab then
// starts again from the header. This hands it to the nearest part of the screen that is still there.

const PARTS = "dialog, section, .card, main";

let focused: Element | undefined;
/** The parts around `focused`, innermost first. They are noted early: a removed element has no parent. */
let parts: HTMLElement[] = [];

addEventListener("focusin", ({ target }) => {
  if (!(target instanceof Element)) return;
  focused = target;
  parts = [...document.querySelectorAll<HTMLElement>(PARTS)]
    .filter((part) => part.contains(target))
    .reverse();
});

new MutationObserver(() => {
  if (!focused || (focused.isConnected && !focused.matches(":disabled"))) return;
  const isLost = document.activeElement === document.body || document.activeElement === focused;
  focused = undefined;
  if (!isLost) return;
  const part = parts.find((part) => part.isConnected) ?? document.querySelector("main");
  if (!part) return;
  if (!part.hasAttribute("tabindex")) part.tabIndex = -1;
  part.focus({ preventScroll: true });
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["disabled"] });
