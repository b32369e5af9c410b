import { useState } from "preact/hooks";
import type { PlayerStatus } from "../protocol.generated";
import { me } from "../state/session";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useFresh } from "../ui/fresh";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { useLongList } from "../ui/longList";
import { api, useStatusStamp } from "./api";
import { ChallengeTerms } from "./challenge";
import { FindPlayer } from "./FindPlayer";
import { PlayerRows } from "./PlayerRows";
import { t } from "./texts";

export function FollowingScreen() {
  useTitle(t("nav.following"));
  return (
    <div class="stack page">
      <section class="card">
        <h1>{t("nav.following")}</h1>
        <ChallengeTerms />
        <FindPlayer />
      </section>
      <Followed key={me.value?.id} />
    </div>
  );
}

const onlineFirst = (one: PlayerStatus, other: PlayerStatus) =>
  Number(other.online) - Number(one.online) || one.user.name.localeCompare(other.user.name);

function Followed() {
  const { value, error } = useFresh(api.followed, useStatusStamp());
  // They keep their rows until the page is left, so that a slip can be put right.
  const [unfollowed, setUnfollowed] = useState<PlayerStatus[]>([]);
  const followed = value?.items ?? [];
  const byId = new Map([...unfollowed, ...followed].map((status) => [status.user.id, status]));
  const { shown, more } = useLongList([...byId.values()].sort(onlineFirst), ({ user }) => [user.name]);
  if (!value) return <Placeholder error={error} />;
  const online = followed.filter((status) => status.online).length;
  return (
    <section class="card followed">
      <div class="heading">
        <h2>{t("following.list")}</h2>
        {followed.length > 0 && (
          <span class="detail">{t("following.count", { online, count: followed.length })}</span>
        )}
      </div>
      <ErrorMessage error={error} />
      <PlayerRows
        players={shown}
        onUnfollow={(status) => setUnfollowed((old) => [...old, { ...status, followed: false }])}
      />
      {more}
      {shown.length === 0 && <p class="detail">{t("following.nobody")}</p>}
      <a href="/settings">{t("following.toSetting")}</a>
    </section>
  );
}
