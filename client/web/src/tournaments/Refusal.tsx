import { useState } from "preact/hooks";
import { Failure } from "../net/failure";
import { ErrorMessage } from "../ui/ErrorMessage";
import { hasText, t } from "./texts";

/** A few codes have a sentence elsewhere that is about a single game. */
export function Refusal({ error }: { error: unknown }) {
  const key = `tournament.error.${error instanceof Failure && error.code}`;
  return <ErrorMessage error={error} text={hasText(key) ? t(key) : undefined} />;
}

/** `attempt` runs one request at a time, and keeps its error for a `Refusal`. */
export function useAttempt() {
  const [{ isBusy, error }, setState] = useState<{ isBusy?: boolean; error?: unknown }>({});
  function attempt(act: () => Promise<unknown>): void {
    if (isBusy) return;
    setState({ isBusy: true });
    act().then(
      () => setState({}),
      (error) => setState({ error }),
    );
  }
  const onSubmit = (act: () => Promise<unknown>) => (event: SubmitEvent) => {
    event.preventDefault();
    attempt(act);
  };
  return { attempt, onSubmit, isBusy, error };
}
