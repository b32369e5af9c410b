import { useEffect, useState } from "preact/hooks";
import { Failure, failedWith } from "../net/failure";
import type { Push, Request } from "../net/socket";
import { socket } from "../state/session";

type EngineRequest = Extract<Request, { type: "analyze" | "review" }>;
type EngineAnswer = Extract<Push, { type: "analysis" | "review" | "review_progress" }>;

// Wait this long before asking, so that stepping quickly through a game starts no search at each move.
const DEBOUNCE = 120;

/** The engine's latest answer to a request. The engine is stopped when the request changes or is removed. */
export function useEngine(request?: EngineRequest): {
  answer?: EngineAnswer;
  error?: unknown;
  retry(): void;
} {
  const [attempt, setAttempt] = useState(0);
  const key = request && JSON.stringify([request, attempt]);
  const [outcome, setOutcome] = useState<{ key?: string; answer?: EngineAnswer; error?: unknown }>({});
  const connected = socket.connected.value;

  // biome-ignore lint/correctness/useExhaustiveDependencies: `key` changes whenever the request does
  useEffect(() => {
    if (!request || !connected) return;
    let id: unknown;
    let isAsked = false;
    let isWanted = true;
    const stopListening = socket.listen((push) => {
      if (!("request" in push) || push.request !== id) return;
      if (push.type === "study_stopped") setOutcome({ key, error: new Failure(push.code) });
      else setOutcome({ key, answer: push });
    });
    const timer = setTimeout(async () => {
      isAsked = true;
      try {
        ({ id } = await socket.request(request));
      } catch (error) {
        if (isWanted && !failedWith(error, "offline")) setOutcome({ key, error });
      }
    }, DEBOUNCE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      stopListening();
      const type = request.type === "analyze" ? "stop_analysis" : "stop_review";
      if (isAsked) socket.request({ type }).catch(() => {});
    };
  }, [key, connected]);

  return { ...(key && outcome.key === key ? outcome : {}), retry: () => setAttempt(attempt + 1) };
}
