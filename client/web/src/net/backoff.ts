const LONGEST_DELAY = 2000;

/** How long to wait before trying again. It is random, so that clients do not all come back at once. */
export function retryDelay(failures: number): number {
  return Math.min(LONGEST_DELAY, 150 * 2 ** failures) * (0.5 + Math.random() / 2);
}
