// The key code of a key that an input method has taken.
const TAKEN = 229;

/**
 * Enter that confirms Chinese input must do nothing else. Safari ends the composition first and then reports
 * that Enter with `isComposing` false, so only its key code tells it from one that sends a form.
 */
export function ignoreConfirmingEnter(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.keyCode !== TAKEN) return;
  event.stopImmediatePropagation();
  if (!event.isComposing) event.preventDefault();
}
