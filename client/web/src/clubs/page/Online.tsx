import { useCallback } from "preact/hooks";
import { ChallengeTerms, challenge, SentChallenges } from "../../following/challenge";
import type { ClubView } from "../../protocol.generated";
import { showError } from "../../state/notices";
import { me, socket } from "../../state/session";
import { useFresh } from "../../ui/fresh";
import { useLongList } from "../../ui/longList";
import { nameOf, UserLink } from "../../ui/users";
import { api } from "../api";
import { t } from "../texts";
import { useClubStamp } from "../useClub";

export function Online({ club: { id } }: { club: ClubView }) {
  const { value } = useFresh(
    useCallback(() => api.online(id), [id]),
    useClubStamp(),
  );
  const users = value?.items ?? [];
  const { shown, finder, more } = useLongList(users, ({ name }) => [name], 8);
  if (!value) return null;
  return (
    <section class="card about">
      <h2>{t("club.online", { count: users.length })}</h2>
      {finder}
      <ul class="present">
        {shown.map((user) => (
          <li key={user.id}>
            <UserLink user={user} />
            {user.id !== me.value?.id && (
              <button
                type="button"
                disabled={!socket.connected.value}
                aria-label={t("club.challengeName", { name: nameOf(user) })}
                onClick={() => challenge(user).catch(showError)}
              >
                {t("lobby.challenge")}
              </button>
            )}
            <SentChallenges to={user} />
          </li>
        ))}
      </ul>
      {more}
      {users.some(({ id }) => id !== me.value?.id) && <ChallengeTerms />}
    </section>
  );
}
