import { Fragment } from "preact";
import { useLocation } from "preact-iso/router";
import { Attention } from "../app/Attention";
import { t } from "../i18n";
import { nameOf } from "../ui/users";
import { AcceptButton } from "./AcceptButton";
import { SeekDetails } from "./SeekList";
import { hasCard, myChallenges } from "./state";
import { withdraw } from "./withdraw";

export function Challenges() {
  const { path } = useLocation();
  return myChallenges.value.filter(hasCard).map((seek) => (
    <Fragment key={seek.id}>
      <Attention />
      {/* A game's own screen shows its rematch offer, and the inbox a challenge. */}
      {path !== (seek.rematch_of ? `/game/${seek.rematch_of}` : "/inbox") && (
        <div class="card challenge">
          <strong>
            {t(seek.rematch_of ? "lobby.rematchBy" : "lobby.challengedBy", { name: nameOf(seek.user) })}
          </strong>
          <SeekDetails seek={seek} />
          <div class="buttons">
            <AcceptButton seek={seek} label={t("offer.accept")} />
            <button type="button" onClick={() => withdraw("decline", seek)}>
              {t("offer.decline")}
            </button>
          </div>
        </div>
      )}
    </Fragment>
  ));
}
