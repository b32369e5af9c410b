import { useCallback, useState } from "preact/hooks";
import { api, refreshStatuses, useStatusStamp } from "../following/api";
import { ChallengeTerms } from "../following/challenge";
import { OnlineStatus, PlayerActions } from "../following/PlayerActions";
import { ReportButton } from "../moderation/ReportButton";
import { conductPath, isModerator } from "../moderation/state";
import { rest } from "../net/rest";
import type { Profile } from "../protocol.generated";
import { showError } from "../state/notices";
import { useFresh } from "../ui/fresh";
import { useLoaded } from "../ui/hooks";
import { isComputer, userPath } from "../ui/users";
import { describeResults } from "./ResultCards";
import { t } from "./texts";

/** The viewer's results against this user, and the buttons to challenge, follow or block them. */
export function ViewerActions({ profile, viewer }: { profile: Profile; viewer: string }) {
  const { name } = profile;
  const { value } = useLoaded(
    useCallback(() => Promise.all([rest.headToHead(viewer, name), rest.blocks()]), [viewer, name]),
  );
  const { value: status } = useFresh(
    useCallback(() => api.status(name), [name]),
    useStatusStamp(),
  );
  const [changed, setChanged] = useState<boolean>();
  if (!value || !status) return null;
  const [results, blocks] = value;
  const isBlocked = changed ?? blocks.names.includes(name);

  async function toggleBlock(): Promise<void> {
    await rest.block(name, !isBlocked);
    setChanged(!isBlocked);
    refreshStatuses();
  }

  return (
    <>
      {!isBlocked && !isComputer(profile) && <OnlineStatus status={status} />}
      {results.wins + results.draws + results.losses > 0 && (
        <a href={`${userPath(viewer)}?${new URLSearchParams({ opponent: name })}`}>
          {t("profile.headToHead", { results: describeResults(results) })}
        </a>
      )}
      {!isBlocked && !status.challenge_refusal && <ChallengeTerms opponent={profile} />}
      <PlayerActions status={status} isBlocked={isBlocked}>
        {!isComputer(profile) && (
          <button type="button" onClick={() => toggleBlock().catch(showError)}>
            {t(isBlocked ? "block.unblock" : "block.block")}
          </button>
        )}
        {!isComputer(profile) && !profile.guest && <ReportButton subject={{ kind: "name", name }} />}
        {isModerator.value && (
          <a class="button" href={conductPath(profile.id)}>
            {t("nav.moderation")}
          </a>
        )}
      </PlayerActions>
    </>
  );
}
