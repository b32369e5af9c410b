import { t } from "../i18n";

export const userPath = (name: string) => `/user/${encodeURIComponent(name)}`;

type Named = { name: string; computer_level?: number | null; engine?: string | null; bot?: boolean };

export const nameOf = (user?: Named) =>
  user?.computer_level
    ? t("computer.name", { level: user.computer_level })
    : (user?.engine ?? user?.name ?? "");

export const isComputer = (user?: Named) => !!(user?.computer_level || user?.engine);

export function BotBadge({ user }: { user: Named }) {
  return user.bot || user.engine ? (
    <span class="badge">{t(user.bot ? "bots.badge" : "bots.engineBadge")}</span>
  ) : null;
}

export function UserLink({ user }: { user: Named }) {
  return (
    <a class="name" href={userPath(user.name)} dir="auto">
      <BotBadge user={user} />
      {nameOf(user)}
    </a>
  );
}

export function RatingChange({ change }: { change: number | null }) {
  if (change === null) return null;
  return <span class={change < 0 ? "loss" : "gain"}>{change < 0 ? `−${-change}` : `+${change}`}</span>;
}
