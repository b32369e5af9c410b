import { effect } from "@preact/signals";
import { keepTrying } from "../net/backoff";
import { isRefusedForNow } from "../net/failure";
import type { Request } from "../net/socket";
import { socket } from "./session";

/** Send a request to watch something, and again on every new connection. Returns the function that stops. */
export function keepWatching(
  request: Request,
  fail?: (error: unknown) => void,
  onWatching?: () => void,
): () => void {
  return effect(() => {
    if (!socket.connected.value) return;
    const unwanted = new AbortController();
    keepTrying(() => socket.request(request), isRefusedForNow, unwanted.signal).then(
      onWatching,
      (error) => unwanted.signal.aborted || fail?.(error),
    );
    return () => unwanted.abort();
  });
}
