import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { SeekDetails } from "../lobby/SeekList";
import { myChallenges } from "../lobby/state";
import { send } from "../state/notices";
import { Attention } from "./Attention";

export function Challenges() {
  const { path } = useLocation();
  // A game's own screen shows its rematch offer.
  const elsewhere = myChallenges.value.filter((seek) => path !== `/game/${seek.rematch_of}`);
  return elsewhere.map((seek) => (
    <div key={seek.id} class="card">
      <Attention />
      <strong>
        {t(seek.rematch_of ? "lobby.rematchBy" : "lobby.challengedBy", { name: seek.user.name })}
      </strong>
      <SeekDetails seek={seek} />
      <div class="buttons">
        <button type="button" class="primary" onClick={() => send({ type: "accept", seek: seek.id })}>
          {t("offer.accept")}
        </button>
        <button type="button" onClick={() => send({ type: "decline", seek: seek.id })}>
          {t("offer.decline")}
        </button>
      </div>
    </div>
  ));
}
