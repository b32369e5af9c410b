import { useCallback, useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { formatDate } from "../i18n";
import { rest } from "../net/rest";
import { catalog } from "../state/catalog";
import { renamed } from "../state/renames";
import { me } from "../state/session";
import { Placings } from "../tournaments/Placings";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { BotBadge, nameOf, userPath } from "../ui/users";
import { GameList } from "./GameList";
import { ResultCards } from "./ResultCards";
import { t } from "./texts";
import { ViewerActions } from "./ViewerActions";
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
