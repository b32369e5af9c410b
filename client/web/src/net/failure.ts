import { t } from "../i18n";
import type { ErrorDetail } from "../protocol.generated";

export class Failure extends Error {
  /** `detail` is the server's own sentence, in English. */
  constructor(
    readonly code: ErrorDetail["code"] | "offline" | "cookies_blocked" | "bad_link",
    readonly detail = "",
  ) {
    super(code);
  }
}

export function failedWith(error: unknown, ...codes: Failure["code"][]): boolean {
  return error instanceof Failure && codes.includes(error.code);
}

export function errorText(error: unknown): string {
  if (failedWith(error, "engine_failed")) return `${t("error.engine_failed")} ${(error as Failure).detail}`;
  return t(`error.${error instanceof Failure ? error.code : "internal_error"}`);
}
