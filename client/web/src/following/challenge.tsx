// Sending a challenge in one press, on the terms that the home page has saved.

import { useState } from "preact/hooks";
import { describeSettings } from "../game/describe";
import { OwnSeeks } from "../lobby/SeekList";
import { SettingsFields } from "../lobby/SettingsFields";
import { currentForm, seekRequest } from "../lobby/savedForm";
import { askForGame } from "../lobby/start";
import type { SettingsOutput, UserView } from "../protocol.generated";
import { hasSwaps } from "../state/catalog";
import { isComputer } from "../ui/users";
import { t } from "./texts";
import "./following.css";

/** The saved terms, as far as they can apply to this opponent. */
function termsFor(opponent?: UserView) {
  const request = seekRequest(
    isComputer(opponent) ? { kind: "computer" } : { kind: "user", name: opponent?.name ?? "" },
  );
  const settings = request.settings as SettingsOutput;
  return { ...request, settings: opponent?.guest ? { ...settings, rated: false } : settings };
}

export const challenge = (opponent: UserView) =>
  askForGame({ ...termsFor(opponent), opponent: { kind: "user", name: opponent.name } });

/** Whether the user has chosen rated games, which this opponent cannot play. */
export const turnsCasual = (opponent: UserView) => currentForm().rated && !termsFor(opponent).settings.rated;

/** What a challenge would ask for, and the fields that change it. */
export function ChallengeTerms({ opponent }: { opponent?: UserView }) {
  const [isOpen, setOpen] = useState(false);
  const { settings, seat } = termsFor(opponent);
  const side = hasSwaps(settings.opening) ? (["open", "answer"] as const) : (["black", "white"] as const);
  return (
    <div class="stack challenge-terms">
      <div class="terms">
        <p>
          <span class="detail">{t("following.terms")}</span>{" "}
          <strong>
            {describeSettings(settings)}
            {typeof seat === "number" && ` · ${t(`following.side.${side[seat]}`)}`}
          </strong>
        </p>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {t("following.changeTerms")}
        </button>
      </div>
      {isOpen && <SettingsFields />}
      {opponent && turnsCasual(opponent) && <p class="hint">{t("following.casualOnly")}</p>}
    </div>
  );
}

/** The user's challenges to one player that wait for an answer. */
export function SentChallenges({ to }: { to: UserView }) {
  return <OwnSeeks where={(seek) => seek.opponent_id === to.id} />;
}
