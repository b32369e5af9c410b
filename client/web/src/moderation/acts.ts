import type { Act, AuditEntry, Conduct, ReportView } from "../protocol.generated";

export type ActKind = Act["act"];

/** These are confirmed a second time. */
export const GRAVE: ActKind[] = ["rename", "ban", "void", "reset_password"];

/** What can be done to a user as they are now. */
export function actsOn(conduct: Conduct): ActKind[] {
  const { user, muted, banned } = conduct;
  if (conduct.protected) return [];
  // A ban is how a report about somebody who has left is upheld.
  if (conduct.deleted) return banned ? [] : ["ban"];
  if (banned) return user.guest ? ["unban"] : ["unban", "rename"];
  const acts: (ActKind | false)[] = [
    "warn",
    "mute",
    muted && "unmute",
    !user.guest && "rename",
    !user.guest && !user.bot && "reset_password",
    "ban",
  ];
  return acts.filter((act) => act !== false);
}

/** What can close a report, the mildest first. After that, a game can still be voided and its cheat banned. */
export function actsFor({ accused, game, kind, outcome }: ReportView): ActKind[] {
  const fitting: ActKind[] = ["warn", "mute", "ban"];
  if (kind === "name") fitting.push("rename");
  const onUser = accused ? actsOn(accused).filter((act) => fitting.includes(act)) : [];
  const mayVoid = kind === "game" && game?.result && !game.voided;
  const acts: ActKind[] = [...(mayVoid ? (["void"] as const) : []), ...onUser];
  if (!outcome) return ["dismiss", ...acts];
  return kind === "game" && outcome.act !== "dismiss" ? acts.filter((act) => GRAVE.includes(act)) : [];
}

/** This leaves the report as it is, so it can come before or after the act that closes it. */
export const mayRemoveLine = ({ line_in_chat, accused }: ReportView) => line_in_chat && !accused?.protected;

/** The act that takes an entry back, if what it did is still so. A game cannot be made to count again. */
export function undoOf(entry: AuditEntry, conduct: Conduct): Pick<Act, "act" | "name"> | undefined {
  const possible = actsOn(conduct);
  const isLatest = conduct.sanctions.find(({ act }) => act === entry.act)?.id === entry.id;
  if (!isLatest) return undefined;
  if (entry.act === "mute" && possible.includes("unmute")) return { act: "unmute" };
  if (entry.act === "ban" && possible.includes("unban")) return { act: "unban" };
  const isRenamed = entry.act === "rename" && entry.detail === conduct.user.name;
  return isRenamed && possible.includes("rename") ? { act: "rename", name: entry.user } : undefined;
}
