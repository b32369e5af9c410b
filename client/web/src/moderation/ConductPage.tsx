import { useCallback, useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { failedWith } from "../net/failure";
import type { UserView } from "../protocol.generated";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useFresh } from "../ui/fresh";
import { Placeholder } from "../ui/loading";
import { BotBadge, isComputer, nameOf, userPath } from "../ui/users";
import { AccountStatus, EvidenceLink } from "./AccountStatus";
import { ActButton } from "./ActDialog";
import { actsOn } from "./acts";
import { api } from "./api";
import { ConductLink, Entries } from "./Entries";
import { Reports } from "./lists";
import { useStamp } from "./stamp";
import { conductPath } from "./state";
import { t } from "./texts";

/** One user, as moderators see them. `name` may also be `#` and an id. */
export function ConductPage({ name }: { name: string }) {
  const { value: conduct, error } = useFresh(
    useCallback(() => api.conduct(name), [name]),
    useStamp(),
  );
  const { route } = useLocation();
  // The address goes over to the id, so that it survives a rename.
  const id = !name.startsWith("#") && conduct?.user.id;
  useEffect(() => {
    if (id) route(conductPath(id), true);
  }, [id, route]);
  if (!conduct || id) {
    return error ? (
      <section class="card">
        {failedWith(error, "user_not_found") ? (
          <p role="alert">{t("conduct.unknown", { name })}</p>
        ) : (
          <ErrorMessage error={error} />
        )}
      </section>
    ) : (
      <Placeholder />
    );
  }
  const { user, owner, bots, sanctions } = conduct;
  return (
    <>
      <section class="card">
        <div class="heading">
          <h2 dir="auto">
            <BotBadge user={user} />
            {nameOf(user)}
          </h2>
          {!conduct.deleted && (
            <p class="links">
              <a href={userPath(user.name)}>{t("conduct.profile")}</a>
              {!isComputer(user) && !user.bot && <EvidenceLink name={user.name} />}
            </p>
          )}
        </div>
        <AccountStatus conduct={conduct} />
        <Related label={t("conduct.owner")} users={owner ? [owner] : []} />
        <Related label={t("bots.title")} users={bots} />
        {conduct.protected && <p class="detail">{t("conduct.protected")}</p>}
        <div class="acts">
          {actsOn(conduct).map((act) => (
            <ActButton key={act} act={{ act }} user={user} />
          ))}
        </div>
      </section>
      <Reports status="open" user={user.id} />
      <section class="card">
        <div class="heading">
          <h2>{t("conduct.record")}</h2>
          <a href={`/moderation/audit?user=${user.id}`}>{t("conduct.inAudit")}</a>
        </div>
        {sanctions.length === 0 && <p class="detail">{t("conduct.clean")}</p>}
        <Entries entries={sanctions} conduct={conduct} />
      </section>
      <Reports status="closed" user={user.id} />
    </>
  );
}

function Related({ label, users }: { label: string; users: UserView[] }) {
  if (users.length === 0) return null;
  return (
    <p class="links">
      <span class="detail">{label}</span>
      {users.map(({ id, name }) => (
        <ConductLink key={id} id={id} name={name} />
      ))}
    </p>
  );
}
