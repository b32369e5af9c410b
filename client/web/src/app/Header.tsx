import { useLocation } from "preact-iso/router";
import { switchLanguage, t } from "../i18n";
import icon from "../icon.svg";
import { mayLeaveGames } from "../lobby/state";
import { loadCode } from "../net/code";
import { rest } from "../net/rest";
import { showError } from "../state/notices";
import { changeUser, me } from "../state/session";
import { UserLink, userPath } from "../ui/users";
import "./app.css";

/** Signing in leads back to the page that it was asked for on, unless that page was about the guest. */
function signInPath(path: string, url: string): string {
  if (path === "/signin" || path === "/register") return `/signin${location.search}`;
  const isOwn = path === userPath(me.value?.name ?? "");
  return path === "/" || isOwn ? "/signin" : `/signin?${new URLSearchParams({ next: url })}`;
}

export function Header() {
  const { path, url } = useLocation();
  const user = me.value;
  const tab = (href: string, label: string, current = path === href) => (
    <a href={href} aria-current={current ? "page" : undefined}>
      {label}
    </a>
  );
  return (
    <header class="top">
      <a class="brand" href="/">
        <img src={icon} alt="" width="28" height="28" />
        {t("app.name")}
      </a>
      <nav aria-label={t("app.name")}>
        {tab("/", t("nav.play"))}
        {tab("/tournaments", t("nav.tournaments"), path.startsWith("/tournaments"))}
        {user && tab(userPath(user.name), t("nav.history"))}
        {tab("/analysis", t("nav.analysis"))}
        {tab("/leaderboard", t("nav.leaderboard"), path.startsWith("/leaderboard"))}
        {tab("/learn", t("nav.learn"), path.startsWith("/learn"))}
        {tab("/settings", t("nav.settings"))}
      </nav>
      <div class="account">
        <button type="button" class="plain" onClick={() => loadCode(switchLanguage(), showError)}>
          {t("app.otherLanguage")}
        </button>
        {user && <UserLink user={user} />}
        {user?.guest && <a href={signInPath(path, url)}>{t("account.signIn")}</a>}
        {user && !user.guest && (
          <button
            type="button"
            class="plain"
            onClick={async () => (await mayLeaveGames()) && changeUser(rest.signOut).catch(showError)}
          >
            {t("account.signOut")}
          </button>
        )}
      </div>
    </header>
  );
}
