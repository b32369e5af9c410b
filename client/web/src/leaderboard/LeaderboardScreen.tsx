import { useCallback } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { currentForm } from "../lobby/savedForm";
import { rest } from "../net/rest";
import { t } from "../profile/texts";
import { ruleIds } from "../state/catalog";
import { usePages, useTitle } from "../ui/hooks";
import { RadioGroup } from "../ui/RadioGroup";
import { Ranks } from "./Ranks";

function pathOf(rule: string, bots: boolean, slow: boolean): string {
  const flags = [bots && "bots", slow && "slow"].filter(Boolean).join("&");
  return `/leaderboard/${rule}${flags && `?${flags}`}`;
}

export function LeaderboardScreen(props: { rule?: string }) {
  const rule = ruleIds().find((known) => known === props.rule) ?? currentForm().rule;
  const { query, route } = useLocation();
  const [bots, slow] = ["bots" in query, "slow" in query];
  const pages = usePages(
    useCallback((cursor: string) => rest.leaderboard(rule, bots, slow, cursor), [rule, bots, slow]),
  );
  useTitle(t("nav.leaderboard"));
  return (
    <section class="card page">
      <h1>{t("nav.leaderboard")}</h1>
      <div class="fields">
        <RadioGroup
          label={t("leaderboard.who")}
          options={[
            { value: false, label: t("leaderboard.people") },
            { value: true, label: t("bots.title") },
          ]}
          value={bots}
          onChange={(bots) => route(pathOf(rule, bots, slow))}
        />
        <RadioGroup
          label={t("leaderboard.pace")}
          options={[
            { value: false, label: t("profile.live") },
            { value: true, label: t("profile.slow") },
          ]}
          value={slow}
          onChange={(slow) => route(pathOf(rule, bots, slow))}
        />
      </div>
      <nav class="tabs" aria-label={t("settings.rule")}>
        {ruleIds().map((tab) => (
          <a key={tab} href={pathOf(tab, bots, slow)} aria-current={tab === rule ? "page" : undefined}>
            {t(`rule.${tab}`)}
          </a>
        ))}
      </nav>
      <Ranks pages={pages} bots={bots} empty={t(slow ? "leaderboard.emptySlow" : "leaderboard.empty")} />
    </section>
  );
}
