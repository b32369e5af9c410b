import { formatWait, t } from "../i18n";
import type { ErrorDetail } from "../protocol.generated";

export class Failure extends Error {
  /** `detail` is the server's own sentence, in English. `phrases` are its parts, for translating. */
  constructor(
    readonly code: ErrorDetail["code"] | "offline" | "cookies_blocked" | "bad_link",
    readonly detail = "",
    readonly phrases: { key: string; values: Record<string, string | number> }[] = [],
    readonly more: Partial<Pick<ErrorDetail, "retry_after" | "reason">> = {},
  ) {
    super(code);
  }
}

export function failedWith(error: unknown, ...codes: Failure["code"][]): boolean {
  return error instanceof Failure && codes.includes(error.code);
}

/** Whether the same request is likely to work in a moment. */
export const isPassing = (error: unknown) => failedWith(error, "offline", "unavailable");

/** Whether the server has answered, and may answer otherwise in a moment. */
export const isRefusedForNow = (error: unknown) => failedWith(error, "unavailable", "rate_limited");

export function errorText(error: unknown): string {
  if (failedWith(error, "engine_failed")) return `${t("error.engine_failed")} ${(error as Failure).detail}`;
  if (!(error instanceof Failure)) return t("error.internal_error");
  const { retry_after, reason } = error.more;
  const text = t(`error.${error.code}`);
  if (reason) return t("error.withReason", { text, reason });
  return retry_after && failedWith(error, "muted", "silenced", "pairing_wait")
    ? t("error.withWait", { text, when: formatWait(retry_after) })
    : text;
}
