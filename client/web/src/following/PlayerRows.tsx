import type { PlayerStatus } from "../protocol.generated";
import { me } from "../state/session";
import { UserLink } from "../ui/users";
import { turnsCasual } from "./challenge";
import { OnlineStatus, PlayerActions } from "./PlayerActions";
import { t } from "./texts";

interface Props {
  players: PlayerStatus[];
  onUnfollow?(status: PlayerStatus): void;
}

export function PlayerRows({ players, onUnfollow }: Props) {
  return (
    <ul class="rows player-rows">
      {players.map((status) => (
        <li key={status.user.id}>
          <div class="who">
            <UserLink user={status.user} />
            <OnlineStatus status={status} />
            {status.user.id !== me.value?.id && turnsCasual(status.user) && (
              <span class="detail">{t("following.casualOnly")}</span>
            )}
          </div>
          <PlayerActions status={status} isListed onUnfollow={() => onUnfollow?.(status)} />
        </li>
      ))}
    </ul>
  );
}
