import { useState } from "preact/hooks";

/** `attempt` runs one request at a time, and keeps its error to be shown. */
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
