import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { noteOnline } from "../lobby/state";
import { errorText, Failure, failedWith } from "../net/failure";
import type { PlayerStatus } from "../protocol.generated";
import { me, socket } from "../state/session";
import { useAttempt } from "../ui/attempt";
import { isComputer, nameOf } from "../ui/users";
import { api, refreshStatuses } from "./api";
import { challenge, SentChallenges } from "./challenge";
import { t } from "./texts";

export function OnlineStatus({ status: { online, game } }: { status: PlayerStatus }) {
  const state = game ? "playing" : online ? "online" : "offline";
  return <span class={`detail online-status is-${state}`}>{t(`following.${state}`)}</span>;
}

interface Props {
  status: PlayerStatus;
  /** In a list, each button's label says whom it is for. */
  isListed?: boolean;
  /** For a blocked player only `children` are shown. */
  isBlocked?: boolean;
  onUnfollow?(): void;
  /** More buttons. */
  children?: ComponentChildren;
}

/** Watch, Challenge and Follow, and under them what came of it. */
export function PlayerActions({ status, isListed, isBlocked, onUnfollow, children }: Props) {
  const { user, game, challenge_refusal: refusal } = status;
  const { attempt, error } = useAttempt();
  const [saved, setSaved] = useState<boolean>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: what was saved gives way to what is loaded after it
  useEffect(() => setSaved(undefined), [status]);
  // A challenge no longer says that they are not online, once they are.
  useEffect(() => {
    if (status.online) noteOnline(user.id);
  }, [status.online, user.id]);
  if (user.id === me.value?.id) return null;
  const isFollowed = saved ?? status.followed;
  const labeled = (action: string) => ({
    children: action,
    "aria-label": isListed ? t("following.actionFor", { action, name: nameOf(user) }) : undefined,
  });

  async function toggleFollowing(): Promise<void> {
    await api.follow(user.name, !isFollowed);
    setSaved(!isFollowed);
    if (isFollowed) onUnfollow?.();
    refreshStatuses();
  }

  return (
    <>
      <div class="buttons">
        {game && <a class="button" href={`/game/${game}`} {...labeled(t("following.watch"))} />}
        {!isBlocked && (
          <button
            type="button"
            class={!isListed || status.online ? "primary" : undefined}
            disabled={!socket.connected.value || refusal !== null}
            onClick={() => attempt(() => challenge(user))}
            {...labeled(t("lobby.challenge"))}
          />
        )}
        {!isBlocked && !isComputer(user) && (
          <button
            type="button"
            onClick={() => attempt(toggleFollowing)}
            {...labeled(t(isFollowed ? "following.unfollow" : "following.follow"))}
          />
        )}
        {children}
      </div>
      {error ? (
        <p class="loss" role="alert">
          {/* This stays after the connection is back, so it speaks of the past. */}
          {failedWith(error, "offline") ? t("following.unanswered") : errorText(error)}
        </p>
      ) : (
        refusal && <p class="detail">{errorText(new Failure(refusal as Failure["code"]))}</p>
      )}
      <SentChallenges to={user} />
    </>
  );
}
