import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { formatDate } from "../../i18n";
import type { ClubView } from "../../protocol.generated";
import { catalog } from "../../state/catalog";
import { useTitle } from "../../ui/hooks";
import { Placeholder } from "../../ui/loading";
import { PartTabs } from "../../ui/PartTabs";
import { UserLink } from "../../ui/users";
import { ClubHomework } from "../homework/ClubHomework";
import { clubPath } from "../own";
import { papersOf } from "../papers";
import { RealNamesSwitch, WithRealNames } from "../realNames";
import { t } from "../texts";
import { useClub } from "../useClub";
import { describeClub } from "../words";
import { ClubChat } from "./ClubChat";
import { Games } from "./Games";
import { InviteDialog } from "./InviteDialog";
import { Members } from "./Members";
import { Joining, Leaving } from "./Membership";
import { Online } from "./Online";
import { Ranking } from "./Ranking";
import { FinishedTournaments, UnfinishedTournaments } from "./Tournaments";
import "../../ui/venue.css";
import "../../ui/tables.css";
import "../clubs.css";

const PARTS = { leaderboard: Ranking, games: Games, tournaments: FinishedTournaments, members: Members };
const NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[];

export function ClubScreen({ id }: { id: string }) {
  const { club, error } = useClub(id);
  const { query } = useLocation();
  useTitle(club?.name ?? t("nav.clubs"));
  if (!club) return <Placeholder error={error} />;
  const isInside = !!club.role || club.entry === "open";
  const current = NAMES.find((part) => part === query.show) ?? "leaderboard";
  const Shown = PARTS[current];
  return (
    <WithRealNames club={id}>
      <div class={isInside ? "venue club" : "venue club outside"} key={id}>
        <div class="stack">
          <section class="card">
            <Heading club={club} />
            {!club.role && <Joining club={club} />}
          </section>
          {club.role === "leader" && <Desk club={club} />}
          {club.role && catalog().puzzles && <ClubHomework club={club} />}
          {isInside && <UnfinishedTournaments club={club} />}
          {isInside && (
            <section class="card">
              <PartTabs
                label={t("club.parts")}
                parts={NAMES}
                current={current}
                nameOf={(part) => t(`club.part.${part}`)}
              />
              <Shown club={club} />
            </section>
          )}
        </div>
        {isInside && (
          <div class="stack">
            <Online club={club} />
            {club.role && catalog().site.chat && <ClubChat club={club} />}
            <About club={club} />
          </div>
        )}
      </div>
    </WithRealNames>
  );
}

function Heading({ club }: { club: ClubView }) {
  const [isInviting, setInviting] = useState(false);
  return (
    <>
      <div class="title">
        <div>
          <h1 dir="auto">{club.name}</h1>
          <p class="detail">{describeClub(club)}</p>
        </div>
        {(club.role === "leader" || club.entry === "open") && (
          <div class="with-button">
            <button type="button" onClick={() => setInviting(true)}>
              {t("club.invite")}
            </button>
          </div>
        )}
      </div>
      {club.description && (
        <p class="description" dir="auto">
          {club.description}
        </p>
      )}
      {isInviting && <InviteDialog club={club} onClose={() => setInviting(false)} />}
    </>
  );
}

function Desk({ club }: { club: ClubView }) {
  const { id, rules, member_count } = club;
  const count = rules?.pupil_count ?? 0;
  const slips = papersOf(id).slips.length;
  const isEmpty = member_count === 1;
  return (
    <section class="card desk" aria-label={t("club.leader")}>
      <p>
        <b>{t("club.leader")}</b> {t(isEmpty ? "club.step.invite" : "club.step.play")}
      </p>
      <div class="buttons">
        <a
          class={isEmpty ? "button" : "button primary"}
          href={`/tournaments/new?${new URLSearchParams({ club: id })}`}
        >
          {t("club.newTournament")}
        </a>
        <a class="button" href={clubPath(id, "class")}>
          {count ? t("class.pupilCount", { count }) : t("class.start")}
        </a>
        {slips > 0 && (
          <a class="button" href={`${clubPath(id, "class")}?show=slips`}>
            {t("class.part.slips", { count: slips })}
          </a>
        )}
        <a class="button" href={clubPath(id, "edit")}>
          {t("club.edit")}
        </a>
      </div>
      <RealNamesSwitch club={club} />
    </section>
  );
}

function About({ club }: { club: ClubView }) {
  const rules = club.rules?.pupil_count ? club.rules : undefined;
  return (
    <section class="card about">
      <h2>{t("club.about")}</h2>
      <p class="online">
        <span class="detail">{t("club.leaders")}</span>
        {club.leaders.map((user) => (
          <UserLink key={user.id} user={user} />
        ))}
      </p>
      <ul class="detail">
        <li>{t("club.founded", { date: formatDate(club.created_at) })}</li>
        <li>{t(club.entry === "open" ? "club.terms.open" : "club.terms.code")}</li>
        {rules && <li>{t("club.terms.class")}</li>}
        {rules?.pupils_kept && <li>{t("club.terms.kept")}</li>}
        {rules && !rules.pupils_chat && <li>{t("club.terms.noChat")}</li>}
      </ul>
      {club.role && <Leaving club={club} />}
    </section>
  );
}
