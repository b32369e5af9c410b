import type { StudyQuota } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { me } from "../state/session";
import { useOwnStudies } from "./api";
import { t } from "./texts";
import { formatBytes } from "./words";

export function QuotaMeter({ quota: { used, limit } }: { quota: StudyQuota }) {
  return (
    <>
      <label class="quota">
        {t("studies.quota", { used: formatBytes(used), limit: formatBytes(limit) })}
        <meter value={used} max={limit} />
      </label>
      {me.value?.guest && catalog().site.registration && (
        <p class="detail">
          <a href="/register?next=/studies">{t("studies.register")}</a>
        </p>
      )}
    </>
  );
}

export function Quota() {
  const quota = useOwnStudies().value?.quota;
  return quota ? <QuotaMeter quota={quota} /> : null;
}
