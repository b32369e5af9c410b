// A classroom's devices may be minutes off, so countdowns go by the server's clock.

import { signal } from "@preact/signals";

const lead = signal(0);

/** A smaller difference is the network's delay, and following it would make a countdown stutter. */
export function noteServerTime(at: number): void {
  const found = at - Date.now();
  if (Math.abs(found - lead.peek()) > 1000) lead.value = found;
}

/** The milliseconds from now to one of the server's instants. */
export const timeUntil = (at: number) => at - lead.value - Date.now();
