import { useCallback, useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { formatDate } from "../i18n";
import { ReportButton } from "../moderation/ReportButton";
import { conductPath, isModerator } from "../moderation/state";
import { rest } from "../net/rest";
import type { Profile } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { showError } from "../state/notices";
import { renamed } from "../state/renames";
import { me } from "../state/session";
import { Placings } from "../tournaments/Placings";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { BotBadge, isComputer, nameOf, userPath } from "../ui/users";
import { GameList } from "./GameList";
import { describeResults, ResultCards } from "./ResultCards";
import { t } from "./texts";
import "./profile.css";

export function ProfileScreen({ name }: { name: string }) {
  const { value: profile, error } = useLoaded(useCallback(() => rest.profile(name), [name]));
  useTitle(nameOf({ name }));
  const { route } = useLocation();
  const newName = profile && renamed(profile).name !== profile.name && renamed(profile).name;
  useEffect(() => {
    if (newName) route(`${userPath(newName)}${location.search}`, true);
  }, [newName, route]);
  if (!profile) return <Placeholder error={error} />;
  const viewer = me.value;
  const isOwn = profile.id === viewer?.id;
  return (
    <div class="stack page">
      <section class="card">
        <div class="heading">
          <div>
            <h1 dir="auto">
              <BotBadge user={profile} />
              {nameOf(profile)}
            </h1>
            <span class="detail">
              {profile.guest
                ? t("profile.guest")
                : t("profile.joined", { date: formatDate(profile.created_at) })}
              {profile.owner && (
                <>
                  {" · "}
                  <a href={userPath(profile.owner)}>{t("bots.owner", { name: profile.owner })}</a>
                </>
              )}
            </span>
          </div>
          {isOwn && profile.guest && catalog().site.registration && (
            <a class="button primary" href="/register">
              {t("account.register")}
            </a>
          )}
        </div>
        {viewer && !isOwn && <ViewerActions key={profile.id} profile={profile} viewer={viewer.name} />}
      </section>
      <ResultCards profile={profile} />
      <Placings name={profile.name} />
      <GameList user={profile} />
    </div>
  );
}

/** The viewer's results against this user, and the buttons to challenge or block them. */
function ViewerActions({ profile, viewer }: { profile: Profile; viewer: string }) {
  const { name } = profile;
  const { value } = useLoaded(
    useCallback(() => Promise.all([rest.headToHead(viewer, name), rest.blocks()]), [viewer, name]),
  );
  const [changed, setChanged] = useState<boolean>();
  if (!value) return null;
  const [results, blocks] = value;
  const isBlocked = changed ?? blocks.names.includes(name);
  return (
    <>
      {results.wins + results.draws + results.losses > 0 && (
        <a href={`${userPath(viewer)}?${new URLSearchParams({ opponent: name })}`}>
          {t("profile.headToHead", { results: describeResults(results) })}
        </a>
      )}
      <div class="buttons">
        {!isBlocked && (
          <a class="button primary" href={`/?challenge=${encodeURIComponent(name)}`}>
            {t("lobby.challenge")}
          </a>
        )}
        {!isComputer(profile) && (
          <button
            type="button"
            onClick={() => rest.block(name, !isBlocked).then(() => setChanged(!isBlocked), showError)}
          >
            {t(isBlocked ? "block.unblock" : "block.block")}
          </button>
        )}
        {!isComputer(profile) && !profile.guest && <ReportButton subject={{ kind: "name", name }} />}
        {isModerator.value && (
          <a class="button" href={conductPath(profile.id)}>
            {t("nav.moderation")}
          </a>
        )}
      </div>
    </>
  );
}
