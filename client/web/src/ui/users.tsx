import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { t } from "../i18n";
import { renamed } from "../state/renames";

export const userPath = (name: string) => `/user/${encodeURIComponent(name)}`;

type Named = { name: string; computer_level?: number | null; engine?: string | null; bot?: boolean };

// The server reserves both prefixes, so no person can have such a name.
const COMPUTER = /^Computer-(?:(\d+)|(.+))$/;
const DELETED = /^Deleted-(\d+)$/;

/** What to call a user, in the reader's language. The name alone is enough. */
export function nameOf(named?: Named): string {
  if (!named) return "";
  const user = renamed(named);
  if (user.engine) return user.engine;
  const [, level = user.computer_level, engine] = COMPUTER.exec(user.name) ?? [];
  if (level) return t("computer.name", { level });
  const [, number] = DELETED.exec(user.name) ?? [];
  return number ? t("user.deleted", { number }) : (engine ?? user.name);
}

export const isComputer = (user?: Named) => !!(user?.computer_level || user?.engine);

export function BotBadge({ user }: { user: Named }) {
  return user.bot || user.engine ? (
    <span class="badge">{t(user.bot ? "bots.badge" : "bots.engineBadge")}</span>
  ) : null;
}

/** Pupils' real names by their public ones. It is empty unless their leader has asked to see them. */
export const RealNames = createContext<ReadonlyMap<string, string>>(new Map());

export function RealName({ of }: { of: string }) {
  const realName = useContext(RealNames).get(of);
  return realName ? <bdi class="real-name">{realName}</bdi> : null;
}

/** A deleted user has no profile to link to. */
export function UserLink({ user }: { user: Named }) {
  const { name } = renamed(user);
  return (
    <a class="name" href={DELETED.test(name) ? undefined : userPath(name)} dir="auto">
      <BotBadge user={user} />
      {nameOf(user)}
      <RealName of={name} />
    </a>
  );
}

export function RatingChange({ change }: { change: number | null }) {
  if (change === null) return null;
  return <span class={change < 0 ? "loss" : "gain"}>{change < 0 ? `−${-change}` : `+${change}`}</span>;
}
