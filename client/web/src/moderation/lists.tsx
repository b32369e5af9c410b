import { useCallback } from "preact/hooks";
import { useFreshPages } from "../ui/fresh";
import { ListEnd } from "../ui/loading";
import { api } from "./api";
import { Entries } from "./Entries";
import { ReportCard } from "./ReportCard";
import { useStamp } from "./stamp";
import { openReports } from "./state";
import { t } from "./texts";

/** With a `user`, only the reports about them, and nothing at all if there are none. */
export function Reports({ status, user }: { status: "open" | "closed"; user?: number }) {
  const filter = user ? `status=${status}&user=${user}` : `status=${status}`;
  const load = useCallback(
    async (cursor: string) => {
      const page = await api.reports(filter, cursor);
      openReports.value = page.open; // so that the header agrees with the list
      return page;
    },
    [filter],
  );
  const pages = useFreshPages(load, useStamp());
  if (user && !pages.items?.length) return null;
  return (
    <>
      {user && <h2 class="above-cards">{t(`conduct.reports.${status}`)}</h2>}
      {pages.items?.map((report) => (
        <ReportCard key={report.id} report={report} isBrief={!!user} />
      ))}
      <ListEnd pages={pages} empty={t(`queue.empty.${status}`)} />
    </>
  );
}

export function Audit({ user, actor }: { user?: string; actor?: string }) {
  const filter = String(new URLSearchParams({ ...(user && { user }), ...(actor && { actor }) }));
  const pages = useFreshPages(
    useCallback((cursor: string) => api.audit(filter, cursor), [filter]),
    useStamp(),
  );
  const first = pages.items?.[0];
  return (
    <section class="card">
      {filter ? (
        <p>
          {first &&
            t(actor ? "audit.byOne" : "audit.onOne", { name: (actor ? first.actor : first.user) ?? "" })}{" "}
          <a href="/moderation/audit">{t("audit.all")}</a>
        </p>
      ) : (
        <p class="detail">{t("audit.means")}</p>
      )}
      <Entries entries={pages.items ?? []} />
      <ListEnd pages={pages} empty={t("audit.empty")} />
    </section>
  );
}
