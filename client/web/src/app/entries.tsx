// Where the header leads. A feature adds its line here, and the header finds room for it.

import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { isModerator, openReports } from "../moderation/state";
import { me, turnedAway } from "../state/session";
import { userPath } from "../ui/users";

export interface Entry {
  href: string;
  label: string;
  /** How many things wait there for the user. The menu's button adds up the counts that the menu hides. */
  count?: number;
}

/** The most used come first, since those that do not fit in the row go into the menu. */
export function tabs(): Entry[] {
  if (turnedAway.value) return [];
  const user = me.value;
  return [
    { href: "/", label: t("nav.play") },
    { href: "/puzzles", label: t("nav.puzzles") },
    { href: "/tournaments", label: t("nav.tournaments") },
    isModerator.value && { href: "/moderation", label: t("nav.moderation"), count: openReports.value },
    { href: "/clubs", label: t("nav.clubs") },
    { href: "/analysis", label: t("nav.analysis") },
    { href: "/studies", label: t("nav.studies") },
    { href: "/following", label: t("nav.following") },
    { href: "/leaderboard", label: t("nav.leaderboard") },
    { href: "/learn", label: t("nav.learn") },
    user && { href: userPath(user.name), label: t("nav.history") },
  ].filter((entry) => !!entry);
}

/** These are always in the menu. */
export function accountEntries(): Entry[] {
  return turnedAway.value ? [] : [{ href: "/settings", label: t("nav.settings") }];
}

export function EntryLink({ entry: { href, label, count }, isFolded }: { entry: Entry; isFolded?: boolean }) {
  const { path } = useLocation();
  const isCurrent = path === href || path.startsWith(`${href}/`);
  return (
    <a href={href} class={isFolded ? "folded" : undefined} aria-current={isCurrent ? "page" : undefined}>
      {label}
      <Count count={count} />
    </a>
  );
}

export function Count({ count }: { count?: number }) {
  return count ? (
    <span class="count" role="img" aria-label={t("nav.waiting", { count })}>
      {count > 99 ? "99+" : count}
    </span>
  ) : null;
}
