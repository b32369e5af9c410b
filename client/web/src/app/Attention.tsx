import { useLayoutEffect } from "preact/hooks";
import { attention, markTitle } from "../state/attention";

/** Put this in whatever waits for an answer. It sounds when it appears, and marks the title until it goes. */
export function Attention({ topic }: { topic?: string }) {
  // This is a layout effect because a hidden tab paints no frames and ordinary effects wait for one.
  useLayoutEffect(() => {
    attention({ topic });
    return markTitle();
  }, [topic]);
  return null;
}
