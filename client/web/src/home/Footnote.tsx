import { useEffect, useState } from "preact/hooks";
import { paceOf } from "../game/describe";
import { formatDate, t } from "../i18n";
import { computerIn } from "../lobby/ComputerSelect";
import { RatedNeedsAccount } from "../lobby/RatedNeedsAccount";
import { currentForm, mayPlayRated, seekRequest } from "../lobby/savedForm";
import { isAwaited } from "../lobby/start";
import { isMine, seeks } from "../lobby/state";
import { isWithdrawn, withdrawalText } from "../lobby/withdraw";
import type { SeekRequest, SeekView } from "../protocol.generated";
import { me, socket } from "../state/session";
import { hasComputer } from "./offers";

// As long as the server waits before the computer steps in.
const PATIENCE = 20_000;

type Start = (request: Omit<SeekRequest, "id">) => void;

interface Props {
  isCustom: boolean;
  onTiles: SeekView[];
  start: Start;
}

/** The lines under the tiles: what will become of a search, or else the rules in a sentence. */
export function Footnote({ isCustom, onTiles, start }: Props) {
  // A seek that waits, and is not on a tile, says so in its own row.
  const seek =
    seeks.value.find((one) => one.kind === "anyone" && isMine(one) && !one.expires_at) ?? onTiles[0];
  return (
    <div class="footnote">
      <div role="status">{seek && <Outlook key={seek.id} seek={seek} start={start} />}</div>
      {!seek && !isCustom && (
        <p>
          {t(`ruleHint.${currentForm().rule}`)} <a href="/learn">{t("home.howToPlay")}</a>{" "}
          {me.value && !mayPlayRated() && <RatedNeedsAccount />}
        </p>
      )}
    </div>
  );
}

function Outlook({ seek, start }: { seek: SeekView; start: Start }) {
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), PATIENCE);
    return () => clearTimeout(timer);
  }, []);
  if (isWithdrawn(seek)) return withdrawalText();
  // The computer steps in only while a seek is new.
  if (seek.computer_fallback && (!seek.expires_at || (isAwaited(seek.settings) && !isLong)))
    return t("computer.fallbackSoon");
  const waits = seek.expires_at && t("home.waitsUntil", { date: formatDate(seek.expires_at, true) });
  if (!isLong || paceOf(seek.settings) === "slow") return waits ?? t("home.keepOpen");

  const instead = seekRequest(hasComputer() ? computerIn("level") : { kind: "link" });
  const settings = { ...seek.settings, rated: seek.settings.rated && !!instead.settings?.rated };
  return (
    <>
      {waits ?? t("home.nobodyYet")}
      <button
        type="button"
        disabled={!socket.connected.value}
        onClick={() => start({ ...instead, settings, seat: seek.seat })}
      >
        {t(hasComputer() ? "home.computerInstead" : "invite.title")}
      </button>
    </>
  );
}
