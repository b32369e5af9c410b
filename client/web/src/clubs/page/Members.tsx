import { useCallback } from "preact/hooks";
import { formatDate } from "../../i18n";
import type { ClubView, MemberView } from "../../protocol.generated";
import { showError } from "../../state/notices";
import { me } from "../../state/session";
import { confirm } from "../../ui/confirm";
import { useFresh, useFreshPages } from "../../ui/fresh";
import { ListEnd } from "../../ui/loading";
import { nameOf, UserLink } from "../../ui/users";
import { api } from "../api";
import { changeOwnPlace, clubChanges } from "../own";
import { t } from "../texts";
import { useClubStamp } from "../useClub";

export function Members({ club }: { club: ClubView }) {
  const { id } = club;
  const leads = club.role === "leader";
  const pages = useFreshPages(
    useCallback((cursor: string) => api.members(id, cursor), [id]),
    useClubStamp(),
  );
  return (
    <>
      <ul class="rows members">
        {pages.items?.map((member) => (
          <li key={member.id}>
            <div>
              <span>
                <UserLink user={member} />{" "}
                {member.role === "leader" && <span class="badge">{t("club.leader")}</span>}
                {member.pupil && <span class="badge">{t("class.pupil")}</span>}
              </span>
              <span class="detail">
                {t("club.joined", { date: formatDate(member.joined_at) })}
                {member.online && <span class="gain"> · {t("club.isOnline")}</span>}
              </span>
            </div>
            {leads && !member.pupil && <Controls club={club} member={member} />}
          </li>
        ))}
      </ul>
      <ListEnd pages={pages} empty="" />
      {leads && <Removed id={id} />}
    </>
  );
}

function Controls({ club: { id, leaders, rules }, member }: { club: ClubView; member: MemberView }) {
  const [isMe, isLeader] = [member.id === me.value?.id, member.role === "leader"];
  const acts = {
    promote: !isLeader && !member.bot && (() => api.setRole(id, member.name, "leader")),
    demote: isLeader && !isMe && (() => api.setRole(id, member.name, "member")),
    stepDown:
      isMe && leaders.length > 1 && (() => changeOwnPlace(id, () => api.setRole(id, member.name, "member"))),
    remove: !isMe && (() => api.remove(id, member.name)),
  };
  const values = { name: nameOf(member) };
  return (
    <span class="with-button">
      {(Object.keys(acts) as (keyof typeof acts)[]).map((kind) => {
        const act = acts[kind];
        if (!act) return null;
        const action = t(`member.${kind}`);
        const question = {
          question: t(`member.${kind}Sure`, values),
          detail: t(kind === "promote" && rules?.pupil_count ? "class.promoteMeans" : `member.${kind}Means`),
          action,
        };
        return (
          <button
            key={kind}
            type="button"
            aria-label={`${action}: ${values.name}`}
            onClick={async () => (await confirm(question)) && act().catch(showError)}
          >
            {action}
          </button>
        );
      })}
    </span>
  );
}

function Removed({ id }: { id: string }) {
  const { value } = useFresh(
    useCallback(() => api.removed(id), [id]),
    clubChanges.value,
  );
  if (!value?.items.length) return null;
  return (
    <>
      <h2>{t("member.removed")}</h2>
      <ul class="rows members">
        {value.items.map((user) => (
          <li key={user.id}>
            <UserLink user={user} />
            <button
              type="button"
              aria-label={`${t("member.letBack")}: ${nameOf(user)}`}
              onClick={() => api.letBack(id, user.name).catch(showError)}
            >
              {t("member.letBack")}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
