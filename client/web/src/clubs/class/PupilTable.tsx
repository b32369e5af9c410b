import { useState } from "preact/hooks";
import { formatDate, language } from "../../i18n";
import { currentForm } from "../../lobby/savedForm";
import type { PupilView, Results, Rule } from "../../protocol.generated";
import { ruleIds } from "../../state/catalog";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { useQueryValue } from "../../ui/query";
import { Scroller } from "../../ui/Scroller";
import { UserLink } from "../../ui/users";
import { clubPath } from "../own";
import { useRuleChoice } from "../RuleChoice";
import { t } from "../texts";
import { PupilDialog } from "./PupilDialog";
import { type ClassProps, resetErrorText, usePasswords } from "./passwords";
import { RatingTrend } from "./RatingTrend";
import { COLUMNS, nextOrder, readOrder, shownName, sorted, total } from "./sorting";

/** The rule under which most of the class has a rating. */
function usualRule(pupils: PupilView[]): Rule {
  const rated = (rule: Rule) => pupils.filter(({ ratings }) => ratings[rule]).length;
  return ruleIds().reduce((best, rule) => (rated(rule) > rated(best) ? rule : best), currentForm().rule);
}

export function PupilTable(props: ClassProps) {
  const { club, pupils } = props;
  const { rule, chooser } = useRuleChoice(usualRule(pupils));
  const [sort, setSort] = useQueryValue("sort");
  const [managedId, setManagedId] = useState<number>();
  const order = readOrder(sort);
  const managed = pupils.find(({ id }) => id === managedId);
  return (
    <>
      <div class="heading">
        <div class="filters">{chooser}</div>
        <a href={`/api/v1${clubPath(club.id, "accounts.csv")}`} download={`${club.name}.csv`}>
          {t("class.csv")}
        </a>
      </div>
      <Scroller label={t("class.title")}>
        <table class="pupils">
          <thead>
            <tr data-repeats>
              {COLUMNS.map((column) => (
                <th
                  key={column}
                  class={column === "pupil" ? "who" : undefined}
                  aria-sort={
                    column !== order.column ? undefined : order.isDescending ? "descending" : "ascending"
                  }
                >
                  <button type="button" class="plain" onClick={() => setSort(nextOrder(order, column))}>
                    {t(`class.column.${column}`)}
                  </button>
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {sorted(pupils, order, rule, language.value).map((pupil) => (
              <tr key={pupil.id}>
                <td class="who">
                  {pupil.real_name && <bdi class="name">{pupil.real_name}</bdi>}
                  <span class={pupil.real_name ? "note" : undefined}>
                    <UserLink user={pupil} />
                    {!pupil.chat && <span class="detail"> · {t("class.chatOff")}</span>}
                  </span>
                </td>
                <Played results={pupil.results} />
                <Played results={pupil.against_computer} />
                <td>
                  <RatingTrend rating={pupil.ratings[rule]} />
                </td>
                <td class={pupil.online ? "gain" : "detail"}>{describeVisit(pupil)}</td>
                <td>
                  <button
                    type="button"
                    aria-label={`${t("class.manage")}: ${shownName(pupil)}`}
                    onClick={() => setManagedId(pupil.id)}
                  >
                    {t("class.manage")}
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="detail">{t("class.counts")}</p>
      <NewSlips {...props} />
      {managed && <PupilDialog {...props} pupil={managed} onClose={() => setManagedId(undefined)} />}
    </>
  );
}

function describeVisit({ online, last_visit }: PupilView): string {
  if (online) return t("club.isOnline");
  return last_visit === null ? t("class.never") : formatDate(last_visit, true);
}

function Played({ results }: { results: Results }) {
  return (
    <td>
      {total(results)}
      {total(results) > 0 && (
        <span class="note">{`${results.wins} / ${results.draws} / ${results.losses}`}</span>
      )}
    </td>
  );
}

/** For slips that were never printed or handed out, and for a new term. */
function NewSlips(props: ClassProps) {
  const { resetPasswords } = usePasswords(props);
  const { attempt, isBusy, error } = useAttempt();
  const { pupils } = props;
  const absent = pupils.filter(({ last_visit, online }) => last_visit === null && !online);

  async function reset(some: PupilView[]): Promise<void> {
    const question = t("class.resetManySure", { count: some.length });
    if (await confirm({ question, detail: t("class.resetMeans"), action: t("class.resetMany") }))
      await resetPasswords(some);
  }

  const button = (label: string, some: PupilView[]) => (
    <button type="button" aria-disabled={isBusy} onClick={() => attempt(() => reset(some))}>
      {label}
    </button>
  );
  return (
    <>
      <div class="filters">
        {button(t("class.resetAll"), pupils)}
        {absent.length > 0 &&
          absent.length < pupils.length &&
          button(t("class.resetAbsent", { count: absent.length }), absent)}
      </div>
      <ErrorMessage error={error} text={resetErrorText(error)} />
    </>
  );
}
