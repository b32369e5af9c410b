import { useLocation } from "preact-iso/router";
import { Count } from "../app/entries";
import { Failure } from "../net/failure";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { ConductPage } from "./ConductPage";
import { NameForm } from "./fields";
import { Audit, Reports } from "./lists";
import { isModerator, myStatus, openReports } from "./state";
import { t } from "./texts";
import "./moderation.css";

const TABS = { open: "/moderation", closed: "/moderation/closed", audit: "/moderation/audit" };

export function ModerationScreen({ part = "open", name }: { part?: string; name?: string }) {
  const { path, query, route } = useLocation();
  useTitle(t("nav.moderation"));
  if (!myStatus.value) return <Placeholder />;
  if (!isModerator.value) return <Placeholder error={new Failure("not_moderator")} />;
  const shown =
    part === "users" && name ? (
      <ConductPage name={name} />
    ) : part === "audit" ? (
      <Audit user={query.user} actor={query.actor} />
    ) : part === "open" || part === "closed" ? (
      <Reports key={part} status={part} />
    ) : undefined;
  if (!shown) return <Placeholder error={new Failure("not_found")} />;
  return (
    <div class="stack page moderation">
      <section class="card">
        <div class="heading">
          <h1>{t("nav.moderation")}</h1>
          <NameForm
            action={t("queue.lookUp")}
            onName={(name) => route(`/moderation/users/${encodeURIComponent(name)}`)}
          />
        </div>
        <nav class="tabs" aria-label={t("nav.moderation")}>
          {(["open", "closed", "audit"] as const).map((tab) => (
            <a key={tab} href={TABS[tab]} aria-current={path === TABS[tab] ? "page" : undefined}>
              {t(`queue.tab.${tab}`)}
              {tab === "open" && <Count count={openReports.value} />}
            </a>
          ))}
        </nav>
      </section>
      {shown}
    </div>
  );
}
