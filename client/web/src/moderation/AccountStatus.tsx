import { evidencePath } from "../evidence/path";
import { formatDate } from "../i18n";
import type { Conduct } from "../protocol.generated";
import { t } from "./texts";

/** What is in force against a user, and what kind of account theirs is. */
export function AccountStatus({ conduct }: { conduct: Conduct }) {
  const { user, muted, muted_until, banned, deleted, role, created_at } = conduct;
  const mute = muted_until
    ? t("conduct.mutedUntil", { date: formatDate(muted_until, true) })
    : t("conduct.muted");
  // A deleted account is stored as a guest, whatever it was.
  const since = deleted ? "conduct.joined" : user.guest ? "conduct.guestSince" : "conduct.since";
  return (
    <p class="detail">
      {banned && <span class="badge sanction">{t("entry.ban")}</span>}
      {muted && <span class="badge sanction">{mute}</span>}
      {deleted && <span class="badge">{t("conduct.deleted")}</span>}
      {role === "moderator" && <span class="badge">{t("detail.moderator")}</span>}
      {t(since, { date: formatDate(created_at) })}
    </p>
  );
}

export function EvidenceLink({ name, children }: { name: string; children?: string }) {
  return <a href={evidencePath(name)}>{children ?? t("conduct.evidence")}</a>;
}
