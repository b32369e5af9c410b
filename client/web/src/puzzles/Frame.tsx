// What the puzzle screens share.

import type { ComponentChildren } from "preact";
import { useLocation } from "preact-iso/router";
import type { PuzzleCatalog } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { connectionError, me } from "../state/session";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { t } from "./texts";
import "../ui/page.css";
import "./puzzles.css";

const TABS = {
  solve: "/puzzles",
  daily: "/puzzles/daily",
  mistakes: "/puzzles/mistakes",
  strengths: "/puzzles/strengths",
  sets: "/puzzles/sets",
} as const;

export type Tab = keyof typeof TABS;

export function PuzzleTabs({ current }: { current?: Tab }) {
  return (
    <nav class="tabs" aria-label={t("puzzles.title")}>
      {(Object.keys(TABS) as Tab[]).map((tab) => (
        <a key={tab} href={TABS[tab]} aria-current={tab === current ? "page" : undefined}>
          {t(tab === "daily" ? "puzzles.dailyTab" : `puzzles.${tab}`)}
        </a>
      ))}
    </nav>
  );
}

function Unavailable() {
  useTitle(t("puzzles.title"));
  return (
    <section class="card narrow">
      <h1>{t("puzzles.title")}</h1>
      <p>{t("puzzles.off")}</p>
      <a href="/">{t("app.home")}</a>
    </section>
  );
}

/** Shows a screen once there is a user, and anew for another, if this server has puzzles. */
export function NeedsPuzzles({
  children,
}: {
  children(offer: PuzzleCatalog, user: number): ComponentChildren;
}) {
  const offer = catalog().puzzles;
  if (!offer) return <Unavailable />;
  if (!me.value) return <Placeholder error={connectionError.value} />;
  return <div key={me.value.id}>{children(offer, me.value.id)}</div>;
}

export function Figure({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function GuestNote() {
  const back = new URLSearchParams({ next: useLocation().url });
  if (!me.value?.guest || !catalog().site.registration) return null;
  return (
    <p class="detail">
      <a href={`/register?${back}`}>{t("puzzles.register")}</a>
    </p>
  );
}
