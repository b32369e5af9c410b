import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { mayDropSlips } from "../clubs/papers";
import { switchLanguage, t } from "../i18n";
import icon from "../icon.svg";
import { InboxLink } from "../inbox/InboxLink";
import { mayLeaveGames } from "../lobby/state";
import { loadCode } from "../net/code";
import { rest } from "../net/rest";
import { siteName } from "../state/catalog";
import { showError } from "../state/notices";
import { changeUser, me } from "../state/session";
import { nameOf, UserLink, userPath } from "../ui/users";
import { accountEntries, EntryLink, tabs } from "./entries";
import { Menu } from "./Menu";
import "./app.css";
import "./header.css";

/** Signing in leads back to the page that it was asked for on, unless that page was about the guest. */
function signInPath(path: string, url: string): string {
  if (path === "/signin" || path === "/register") return `/signin${location.search}`;
  const isOwn = path === userPath(me.value?.name ?? "");
  return path === "/" || isOwn ? "/signin" : `/signin?${new URLSearchParams({ next: url })}`;
}

/** How many of a row's children are on its first line. */
function useFitting() {
  const row = useRef<HTMLElement>(null);
  const [fitting, setFitting] = useState(Infinity);
  // After every render, since a language, a count or a new tab changes what fits.
  useLayoutEffect(() => {
    if (!row.current) return;
    const all = [...row.current.children] as HTMLElement[];
    const measure = () => setFitting(all.filter(({ offsetTop }) => offsetTop === all[0]?.offsetTop).length);
    const sizes = new ResizeObserver(measure);
    sizes.observe(row.current);
    measure();
    return () => sizes.disconnect();
  });
  return { row, fitting };
}

async function signOut(): Promise<void> {
  if ((await mayDropSlips()) && (await mayLeaveGames())) await changeUser(rest.signOut).catch(showError);
}

/** One row at every width. */
export function Header() {
  const { path, url } = useLocation();
  const { row, fitting } = useFitting();
  const user = me.value;
  const [all, own] = [tabs(), accountEntries()];
  const folded = all.slice(fitting);
  const languageButton = (
    <button type="button" class="plain language" onClick={() => loadCode(switchLanguage(), showError)}>
      {t("app.otherLanguage")}
    </button>
  );
  return (
    <header class="top">
      <a class="brand" href="/" aria-label={siteName()}>
        <img src={icon} alt="" width="28" height="28" />
        <span>{siteName()}</span>
      </a>
      <nav ref={row} aria-label={siteName()}>
        {all.map((entry, index) => (
          <EntryLink key={entry.href} entry={entry} isFolded={index >= fitting} />
        ))}
      </nav>
      <div class={user?.guest ? "account guest" : "account"}>
        {languageButton}
        {user && <InboxLink />}
        {user && <UserLink user={user} />}
        {user?.guest && <a href={signInPath(path, url)}>{t("account.signIn")}</a>}
        <Menu count={[...folded, ...own].reduce((sum, { count = 0 }) => sum + count, 0)}>
          {folded.map((entry) => (
            <EntryLink key={entry.href} entry={entry} />
          ))}
          {folded.length > 0 && <hr />}
          {user && <p class="detail">{t("nav.you", { name: nameOf(user) })}</p>}
          {own.map((entry) => (
            <EntryLink key={entry.href} entry={entry} />
          ))}
          {languageButton}
          {user && !user.guest && (
            <button type="button" class="plain" onClick={signOut}>
              {t("account.signOut")}
            </button>
          )}
        </Menu>
      </div>
    </header>
  );
}
