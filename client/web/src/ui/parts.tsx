import { type Key, t } from "../i18n";
import { explain, Failure } from "../net/failure";
import type { Color, GameSummary, SettingsOutput, TimeControlOutput } from "../protocol.generated";
import type { Pages } from "./hooks";

export function describeClock(clock: TimeControlOutput | null): string {
  return clock ? `${Number((clock.initial / 60).toFixed(2))}+${clock.increment}` : t("settings.noClock");
}

export function describeSettings({
  rule,
  opening,
  fouls,
  size,
  clock,
  rated,
  setup,
}: SettingsOutput): string {
  const parts = [
    t(`rule.${rule}`),
    opening !== "free" && t(`opening.${opening}`),
    fouls !== "refuse" && t(`foulsTerm.${fouls}`),
    setup && t("settings.fromPosition"),
    size !== 15 && `${size}×${size}`,
    describeClock(clock),
    t(rated ? "settings.rated" : "settings.casual"),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function describeGame({ settings, opening_name }: GameSummary): string {
  const terms = describeSettings(settings);
  return opening_name ? `${terms} · ${t(`openingName.${opening_name}` as Key)}` : terms;
}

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

export function Disc({ color }: { color: Color }) {
  return <span class={`disc ${color}`} role="img" aria-label={t(`color.${color}`)} />;
}

export function RatingChange({ change }: { change: number | null }) {
  if (change === null) return null;
  return <span class={change < 0 ? "loss" : "gain"}>{change < 0 ? `−${-change}` : `+${change}`}</span>;
}

/** What a screen shows instead of its content: that it is loading, or why it cannot. */
export function Placeholder({ error }: { error?: unknown }) {
  if (!error) return <p class="empty loading">{t("app.loading")}</p>;
  return (
    <section class="card narrow">
      <div role="alert">
        <h1>{explain(error)}</h1>
      </div>
      <a href="/">{t("app.home")}</a>
    </section>
  );
}

/** Why something failed. What is wrong with a file, and where, only the server's own words can say. */
export function Problem({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <div role="alert">
      <p class="loss">{explain(error)}</p>
      <p class="detail" lang="en">
        {error instanceof Failure && !explain(error).endsWith(error.detail) && error.detail}
      </p>
    </div>
  );
}

/** The end of a paged list. */
export function ListEnd({ pages, empty }: { pages: Pages<unknown>; empty: string }) {
  if (pages.error) return <p class="empty">{explain(pages.error)}</p>;
  if (!pages.items) return <Placeholder />;
  if (pages.items.length === 0) return <p class="empty">{empty}</p>;
  return pages.more ? (
    <button type="button" class="more" onClick={pages.more}>
      {t("app.more")}
    </button>
  ) : null;
}
