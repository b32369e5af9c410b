import { formatDate } from "../../i18n";
import type { HomeworkSummary } from "../../protocol.generated";
import { catalog } from "../../state/catalog";
import { timeUntil } from "../../state/serverTime";
import { useFresh } from "../../ui/fresh";
import { clubChanges } from "../own";
import { api, homeworkPath } from "./api";
import { t } from "./texts";

/** When it is due, and for a member whether they are behind. */
export function Due({
  homework: { due, solved, count },
  isLeader,
}: {
  homework: HomeworkSummary;
  isLeader?: boolean;
}) {
  const isPast = timeUntil(due) < 0;
  const isBehind = isPast && !isLeader && solved < count;
  const key = isBehind ? "homework.overdue" : isPast ? "homework.wasDue" : "homework.due";
  return <span class={isBehind ? "loss" : undefined}>{t(key, { date: formatDate(due, true) })}</span>;
}

interface Props {
  items: HomeworkSummary[];
  isLeader?: boolean;
  namesClub?: boolean;
}

export function HomeworkRows({ items, isLeader, namesClub }: Props) {
  return (
    <ul class="rows">
      {items.map((homework) => {
        const { id, title, solved, count, club_name } = homework;
        const action = isLeader ? "results" : solved === count ? "done" : solved ? "continue" : "begin";
        return (
          <li key={id}>
            <div>
              <span class="name" dir="auto">
                {title}
              </span>
              <span class="detail">
                {namesClub && [<bdi key="club">{club_name}</bdi>, " · "]}
                {t(isLeader ? "homework.count" : "homework.solvedOf", { solved, count })} ·{" "}
                <Due homework={homework} isLeader={isLeader} />
              </span>
            </div>
            <a class={isLeader || solved === count ? "button" : "button primary"} href={homeworkPath(id)}>
              {t(`homework.${action}`)}
              <span class="unseen">: {title}</span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}

export function OwnHomework() {
  const { value } = useFresh(api.own, clubChanges.value);
  if (!value?.items.length || !catalog().puzzles) return null;
  return (
    <section class="card own-homework">
      <h2>{t("homework.yours")}</h2>
      <HomeworkRows items={value.items} namesClub />
    </section>
  );
}
