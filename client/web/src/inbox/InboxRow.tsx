import { useId } from "preact/hooks";
import { formatDays } from "../game/clock";
import { mySeats } from "../game/seats";
import { formatDate } from "../i18n";
import { AcceptButton } from "../lobby/AcceptButton";
import { SeekDetails } from "../lobby/SeekList";
import { isWithdrawn, withdraw } from "../lobby/withdraw";
import type { InboxItem } from "../protocol.generated";
import { showError } from "../state/notices";
import { timeUntil } from "../state/serverTime";
import { useAttempt } from "../ui/attempt";
import { useRenderTimer } from "../ui/hooks";
import { RatingChange, userPath } from "../ui/users";
import { dismissItem } from "./state";
import { t } from "./texts";
import { wordsOf } from "./words";

const DISMISSED = ["result", "seek_closed", "homework", "notice"];

export function InboxRow({ item }: { item: InboxItem }) {
  const id = useId();
  const { attempt } = useAttempt();
  const { kind, challenge, game, notice, due } = item;
  const { title, detail, href } = wordsOf(item);
  const isTurn = kind === "turn" || kind === "time_low";
  const isOffer = kind.endsWith("_offer");
  useRenderTimer(isTurn && !!due, 10_000);
  return (
    <li data-kind={kind}>
      <div id={id}>
        <strong>
          {challenge ? <a href={userPath(challenge.user.name)}>{title}</a> : title}{" "}
          {challenge?.rating && <span class="detail">{challenge.rating}</span>}
          {game && <RatingChange change={game.players[mySeats(game)[0] ?? 0]?.rating_change ?? null} />}
        </strong>
        {notice?.reason && <blockquote dir="auto">{notice.reason}</blockquote>}
        {challenge ? <SeekDetails seek={challenge} /> : detail && <span class="detail">{detail}</span>}
        {isTurn && due ? (
          <span class={kind === "time_low" ? "detail loss" : "detail"}>
            {t("inbox.runsOut", {
              time: formatDays(timeUntil(due)),
              date: formatDate(due, true),
            })}
          </span>
        ) : (
          !item.tournament && !isOffer && <span class="detail">{formatDate(item.at, true)}</span>
        )}
      </div>
      <span class="answers">
        {challenge &&
          (isWithdrawn(challenge) ? (
            <span role="status">{t("inbox.declining")}</span>
          ) : (
            <>
              <AcceptButton seek={challenge} label={t("offer.accept")} />
              <button type="button" aria-describedby={id} onClick={() => withdraw("decline", challenge)}>
                {t("offer.decline")}
              </button>
            </>
          ))}
        {href && (
          <a class={isTurn || isOffer ? "button primary" : "button"} href={href} aria-describedby={id}>
            {t(isTurn ? "inbox.play" : "inbox.open")}
          </a>
        )}
        {DISMISSED.includes(kind) && (
          <button
            type="button"
            aria-describedby={id}
            onClick={() => attempt(() => dismissItem(item.id).catch(showError))}
          >
            {t(kind === "notice" ? "inbox.acknowledge" : "inbox.dismiss")}
          </button>
        )}
      </span>
    </li>
  );
}
