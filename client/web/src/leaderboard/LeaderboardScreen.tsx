import { useCallback } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { currentForm } from "../lobby/savedForm";
import { rest } from "../net/rest";
import { t } from "../profile/texts";
import { ruleIds } from "../state/catalog";
import { me } from "../state/session";
import { usePages, useTitle } from "../ui/hooks";
import { ListEnd } from "../ui/loading";
import { RadioGroup } from "../ui/RadioGroup";
import { UserLink } from "../ui/users";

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
      {!!pages.items?.length && (
        <table>
          <thead>
            <tr>
              {(["rank", "player", "rating", "record"] as const).map((column) => (
                <th key={column}>{t(`leaderboard.${column}`)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {pages.items.map((row) => (
              <tr key={row.rank} class={row.user_id === me.value?.id ? "mine" : undefined}>
                <td class="detail">{row.rank}</td>
                <td>
                  <UserLink user={{ name: row.name, bot: bots }} />
                </td>
                <td>{`${row.rating}${row.provisional ? "?" : ""}`}</td>
                <td class="detail">{`${row.wins} / ${row.draws} / ${row.losses}`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <ListEnd pages={pages} empty={t("leaderboard.empty")} />
      {!!pages.items?.length && <p class="detail">{t("leaderboard.counts")}</p>}
      {pages.items?.some((row) => row.provisional) && <p class="detail">{t("leaderboard.provisional")}</p>}
    </section>
  );
}
