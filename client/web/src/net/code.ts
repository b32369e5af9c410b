import { keepTrying, patience } from "./backoff";
import { Failure } from "./failure";
import { fetchBody } from "./http";

const TIMEOUT = 6000;
const RELOAD_AT_MOST_EVERY = 30_000;

/**
 * Wait for an `import()`. A browser cannot abort one that hangs, and remembers one that has failed. After an
 * upgrade the file is gone, too. So on trouble the page is loaded again, as soon as the server answers.
 * Abort `signal` once the code is no longer wanted.
 */
export async function loadCode<T>(
  loading: Promise<T>,
  onTrouble: (failure: Failure) => void,
  signal?: AbortSignal,
): Promise<T> {
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, TIMEOUT));
  const code = await Promise.race([loading, timeout]).catch(() => undefined);
  if (code) return code;

  onTrouble(new Failure("offline"));
  const arrived = new AbortController();
  const isWanted = () => !arrived.signal.aborted && !signal?.aborted;
  keepTrying(async (failures) => {
    await fetchBody("/healthz", { waits: [patience(failures)] });
    if (isWanted()) reload();
  }, isWanted).catch(() => {});
  // It may only be slow.
  const late = await loading.catch(() => new Promise<never>(() => {}));
  arrived.abort();
  return late;
}

/** Throws if it is too soon, so that a slow link or a broken file does not reload the page all the time. */
function reload(): void {
  if (Date.now() < (history.state?.reloadedAt ?? 0) + RELOAD_AT_MOST_EVERY) throw new Failure("offline");
  history.replaceState({ ...history.state, reloadedAt: Date.now() }, "");
  location.reload();
}
