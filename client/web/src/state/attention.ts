// How the page reaches a user who is looking elsewhere: by its title and icon, a sound, and screen readers.

import { effect, signal } from "@preact/signals";
import icon from "../icon.svg";
import alertIcon from "../icon-alert.svg";
import { playSound } from "../ui/sounds";
import { isLeadTab } from "./tabs";

/** The title that the screen asks for. */
export const screenTitle = signal({ text: "", isUrgent: false });
/** The last thing said to screen readers. It is an object, so that the same words can be said twice. */
export const spoken = signal<{ text: string } | undefined>(undefined);
/** How many things wait in the inbox. */
export const titleCount = signal(0);

const SPOKEN_FOR = 10_000;

const reasons = signal<symbol[]>([]);
const isUnseen = signal(false);

/** Put a dot in the title. Returns the function that takes it away. */
export function markTitle(): () => void {
  const reason = Symbol();
  reasons.value = [...reasons.peek(), reason];
  return () => {
    reasons.value = reasons.peek().filter((other) => other !== reason);
  };
}

interface Options {
  /** What screen readers say. Leave it out if the words appear in a live region anyway. */
  say?: string;
  /** Only tabs that have joined this topic know of the event. See `joinTabs`. */
  topic?: string;
  silent?: boolean;
}

/** Something has happened. One tab sounds, and marks its title until the user comes back to it. */
export function attention({ say, topic, silent }: Options = {}): void {
  if (!isLeadTab(topic)) return;
  if (say) speak(say);
  if (!silent) playSound("notice");
  if (document.hidden || !document.hasFocus()) isUnseen.value = true;
}

/** The words are taken away again, or somebody reading the page would find them long after they were true. */
function speak(text: string): void {
  const words = { text };
  spoken.value = words;
  setTimeout(() => {
    if (spoken.peek() === words) spoken.value = undefined;
  }, SPOKEN_FOR);
}

export function startAttention(): void {
  for (const back of ["focus", "visibilitychange"]) {
    addEventListener(back, () => {
      if (!document.hidden) isUnseen.value = false;
    });
  }
  effect(() => {
    const { text, isUrgent } = screenTitle.value;
    if (!text) return;
    const isMarked = isUrgent || isUnseen.value || reasons.value.length > 0;
    const counted = titleCount.value ? `(${titleCount.value}) ${text}` : text;
    document.title = isMarked ? `● ${counted}` : counted;
    document.querySelector("link[rel=icon]")?.setAttribute("href", isMarked ? alertIcon : icon);
  });
}
