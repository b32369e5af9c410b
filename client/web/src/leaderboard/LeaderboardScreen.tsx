import { useCallback } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { currentForm } from "../lobby/savedForm";
import { rest } from "../net/rest";
import { t } from "../profile/texts";
import { ruleIds } from "../state/catalog";
import { usePages, useTitle } from "../ui/hooks";
import { RadioGroup } from "../ui/RadioGroup";
import { Ranks } from "./Ranks";

export function LeaderboardScreen(props: { rule?: string }) {
  const rule = ruleIds().find((known) => known === props.rule) ?? currentForm().rule;
  const { query, route } = useLocation();
  const bots = "bots" in query;
  const pathOf = (rule: string, bots: boolean) => `/leaderboard/${rule}${bots ? "?bots" : ""}`;
  const pages = usePages(useCallback((cursor: string) => rest.leaderboard(rule, bots, cursor), [rule, bots]));
  useTitle(t("nav.leaderboard"));
  return (
    <section class="card page">
      <h1>{t("nav.leaderboard")}</h1>
      <RadioGroup
        label={t("leaderboard.who")}
        options={[
          { value: false, label: t("leaderboard.people") },
          { value: true, label: t("bots.title") },
        ]}
        value={bots}
        onChange={(bots) => route(pathOf(rule, bots))}
      />
      <nav class="tabs" aria-label={t("settings.rule")}>
        {ruleIds().map((tab) => (
          <a key={tab} href={pathOf(tab, bots)} aria-current={tab === rule ? "page" : undefined}>
            {t(`rule.${tab}`)}
          </a>
        ))}
      </nav>
      <Ranks pages={pages} bots={bots} empty={t("leaderboard.empty")} />
    </section>
  );
}
