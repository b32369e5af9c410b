const LONGEST_DELAY = 2000;

/** How long to wait before trying again. It is random, so that clients do not all come back at once. */
export function retryDelay(failures: number): number {
  return Math.min(LONGEST_DELAY, 150 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** How long an attempt may hear nothing. Every fourth waits longer, so that a very slow link gets through. */
export const patience = (failures: number): number => (failures % 4 === 3 ? 12_000 : 4000);

/** Call `attempt` until it succeeds, fails in a way that is not worth a retry, or `signal` is aborted. */
export async function keepTrying<T>(
  attempt: (failures: number) => Promise<T>,
  isWorthRetry: (error: unknown, failures: number) => boolean = () => true,
  signal?: AbortSignal,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    try {
      return await attempt(failures);
    } catch (error) {
      if (!isWorthRetry(error, failures)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}
