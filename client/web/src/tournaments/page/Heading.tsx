import { useEffect, useRef, useState } from "preact/hooks";
import { clubPath } from "../../clubs/own";
import { useClub } from "../../clubs/useClub";
import { formatDate } from "../../i18n";
import type { TournamentView } from "../../protocol.generated";
import { attention } from "../../state/attention";
import { nameOf } from "../../ui/users";
import { tournamentPath } from "../api";
import { Progress } from "../Progress";
import { describeTournament } from "../TournamentRows";
import { t, wordFor } from "../texts";
import { directs, statusIn } from "../watching";
import { ShareDialog } from "./ShareDialog";

export function Heading({ view }: { view: TournamentView }) {
  const [isSharing, setSharing] = useState(false);
  const { message, playing, obstacle } = view;
  const { club } = useClub(view.club);
  const lastSeen = useRef(message?.id);
  const isForMe = statusIn(view) === "active" && !directs(view);
  useEffect(() => {
    if (lastSeen.current !== message?.id) attention({ silent: !isForMe });
    lastSeen.current = message?.id;
  }, [message?.id, isForMe]);
  return (
    <>
      <div class="title">
        <div>
          <h1 dir="auto">{view.name}</h1>
          <p class="progress">
            <Progress tournament={view} />
          </p>
          <p class="detail">
            {describeTournament(view)}
            {playing > 0 && ` · ${t("tournament.stillPlaying", { count: playing })}`}
          </p>
          {club && (
            <p class="detail">
              {t("tournament.forClub")}{" "}
              <a href={clubPath(club.id)} dir="auto">
                {club.name}
              </a>
            </p>
          )}
        </div>
        <div class="with-button">
          <button type="button" onClick={() => setSharing(true)}>
            {t("tournament.share")}
          </button>
          <a class="button" href={tournamentPath(view.id, "projector")} target="_blank" rel="noopener">
            {t("tournament.projector")}
          </a>
        </div>
      </div>
      <div class="game-notes" aria-live="polite">
        {view.paused && <p>{t("tournament.pausedMeans")}</p>}
        {obstacle && <p>{t("tournament.stalled", { text: wordFor("tournament.obstacle", obstacle) })}</p>}
        {message && (
          <p class="message">
            <span class="detail">
              {t("tournament.messageFrom", {
                name: nameOf({ name: message.by ?? "" }),
                date: formatDate(message.at, true),
              })}
            </span>
            <bdi>{message.text}</bdi>
          </p>
        )}
      </div>
      {isSharing && <ShareDialog view={view} onClose={() => setSharing(false)} />}
    </>
  );
}
