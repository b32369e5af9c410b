import type { ChatBan, UserNotice } from "../protocol.generated";

/** Which sentence tells of a notice. One that is read late must not claim a mute that is over. */
export function wordingOf({ kind, until, place }: UserNotice, bans: ChatBan[]): string {
  if (kind !== "mute" && kind !== "silence") return kind;
  const holds = bans.some(
    (ban) => ban.until === until && ban.place?.id === (kind === "mute" ? undefined : place?.id),
  );
  if (!holds) return `${kind}.past`;
  return until === null ? `${kind}.open` : kind;
}
