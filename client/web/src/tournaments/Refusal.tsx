import { Failure } from "../net/failure";
import { ErrorMessage } from "../ui/ErrorMessage";
import { hasText, t } from "./texts";

/** A few codes have a sentence elsewhere that is about a single game. */
export function Refusal({ error }: { error: unknown }) {
  const key = `tournament.error.${error instanceof Failure && error.code}`;
  return <ErrorMessage error={error} text={hasText(key) ? t(key) : undefined} />;
}
