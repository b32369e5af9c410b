// What to tell the user about a seek of theirs, or for them, that has closed without a game.

import { hasText, t } from "../i18n";
import type { ClosedSeek, UnacceptedSeek } from "../protocol.generated";
import { nameOf } from "../ui/users";

/** Undefined if the user closed it. `closed` is missing when the server no longer remembers why. */
export function closingText(
  seek: { kind: string; user: { name: string }; opponent: string | null },
  isOwn: boolean,
  closed?: ClosedSeek | UnacceptedSeek | null,
): string | undefined {
  const name = nameOf(isOwn ? { name: seek.opponent ?? "" } : seek.user);
  const why = closed?.cause ?? closed?.reason;
  if (why === (isOwn ? "canceled" : "declined")) return undefined;
  if (why === "declined") return t("lobby.declined", { name });
  const whose = isOwn ? "own" : "their";
  const [subject, sentence] = [`closed.${whose}.${seek.kind}`, `closed.${whose}Why.${why}`];
  if (!hasText(subject)) return undefined;
  return t(hasText(sentence) ? sentence : "closed.unknown", { seek: t(subject, { name }) });
}
