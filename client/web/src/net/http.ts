// A network can go silent without closing anything, and a browser would then wait for minutes.

import type { ErrorBody } from "../protocol.generated";
import { keepTrying } from "./backoff";
import { Failure, failedWith } from "./failure";

/** The slowest upload that is waited for. A page cannot see how far a `fetch` has got with its body. */
const BYTES_PER_MILLISECOND = 25;

export interface Call extends RequestInit {
  body?: Blob | string;
  /** How long each attempt may hear nothing. List more than one only if asking twice is harmless. */
  waits: readonly number[];
}

/** The body of the answer. Rejects with the server's error, or with `offline`. */
export function fetchBody(url: string, { waits, ...init }: Call): Promise<Blob> {
  return keepTrying(
    (failures) => attempt(url, init, waits[failures] ?? 0),
    (error, failures) => failedWith(error, "offline") && failures + 1 < waits.length,
  );
}

export const failureIn = ({ error }: ErrorBody) =>
  new Failure(error.code, error.message, error.phrases, error);

async function attempt(url: string, init: Omit<Call, "waits">, wait: number): Promise<Blob> {
  const request = new AbortController();
  const abort = () => request.abort();
  let timer = setTimeout(abort, wait + new Blob([init.body ?? ""]).size / BYTES_PER_MILLISECOND);
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(abort, wait);
  };
  init.signal?.addEventListener("abort", abort);
  try {
    init.signal?.throwIfAborted();
    const response = await fetch(url, { ...init, signal: request.signal });
    const body = await read(response, heard);
    if (response.ok) return body;
    // A proxy in front of a stopped server sends its own error page, which counts as being offline.
    throw failureIn(JSON.parse(await body.text()));
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("offline");
  } finally {
    clearTimeout(timer);
    init.signal?.removeEventListener("abort", abort);
  }
}

/** A download may take any time, as long as it keeps coming. */
async function read(response: Response, heard: () => void): Promise<Blob> {
  const [reader, parts] = [response.body?.getReader(), [] as BlobPart[]];
  for (;;) {
    heard();
    const part = (await reader?.read())?.value;
    if (!part) return new Blob(parts, { type: response.headers.get("Content-Type") ?? "" });
    parts.push(part);
  }
}
