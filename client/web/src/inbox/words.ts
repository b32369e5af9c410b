// What an item says, on the page and in a notification alike.

import { describeSettings } from "../game/describe";
import { isAborted } from "../game/Status";
import { mySeats } from "../game/seats";
import { formatDate } from "../i18n";
import { closingText } from "../lobby/closings";
import { describeNotice } from "../moderation/describe";
import type { GameSummary, InboxItem } from "../protocol.generated";
import { tournamentPath } from "../tournaments/api";
import { nameOf } from "../ui/users";
import { t } from "./texts";

export interface Words {
  title: string;
  detail?: string;
  /** Where the item is dealt with, if not in the inbox. */
  href?: string;
}

const UNFINISHED: Record<string, "timeLow" | "drawOffer" | "undoOffer"> = {
  time_low: "timeLow",
  draw_offer: "drawOffer",
  undo_offer: "undoOffer",
};

export function wordsOf(item: InboxItem): Words {
  const { challenge, game, tournament, notice, closed } = item;
  if (challenge) {
    const key = challenge.rematch_of ? "lobby.rematchBy" : "lobby.challengedBy";
    return { title: t(key, { name: nameOf(challenge.user) }), detail: describeSettings(challenge.settings) };
  }
  if (game) return { ...gameWords(item, game), href: `/game/${game.id}` };
  if (tournament && item.kind === "first_moves") {
    return {
      title: t("inbox.firstMoves", { name: tournament.name }),
      detail: t("inbox.firstMovesBy", { date: formatDate(item.due ?? 0, true) }),
      href: tournamentPath(tournament.id),
    };
  }
  if (tournament) {
    return {
      title: t("inbox.round", { name: tournament.name, round: tournament.round + 1 }),
      detail: t("inbox.startsAt", { date: formatDate(item.due ?? 0, true) }),
      href: tournamentPath(tournament.id),
    };
  }
  if (notice) {
    const { place } = notice;
    const isOpen = place?.kind === "game" || (place?.kind === "homework" && item.due !== null);
    return { title: describeNotice(notice), href: isOpen ? `/${place.kind}/${place.id}` : undefined };
  }
  const seek = closed && {
    kind: closed.kind,
    user: { name: "" },
    opponent: nameOf(closed.opponent ?? undefined),
  };
  const detail = closed?.settings ? describeSettings(closed.settings) : undefined;
  if (closed?.reason === "declined" && !closed.cause)
    return { title: t("inbox.declined", { name: seek?.opponent ?? "" }), detail };
  return { title: (seek && closingText(seek, true, closed)) ?? t("inbox.unknown"), detail };
}

function gameWords({ kind }: InboxItem, game: GameSummary): Words {
  const [seat] = mySeats(game);
  const values = { name: nameOf(game.players[seat === 0 ? 1 : 0]) };
  const { result } = game;
  const detail = describeSettings(game.settings);
  if (kind === "round")
    return { title: t("inbox.roundStarted", { ...values, round: game.tournament?.round ?? 1 }), detail };
  if (!result) return { title: t(`inbox.${UNFINISHED[kind] ?? "turn"}`, values), detail };
  // Its board may have a winner all the same, which the game's screen names.
  if (game.tournament && isAborted(result))
    return { title: t("inbox.unplayed", values), detail: `${t("inbox.seeRuling")} · ${detail}` };
  const outcome = result.winner === null ? "drawn" : result.winner === seat ? "won" : "lost";
  return {
    title: t(`inbox.${isAborted(result) ? "aborted" : outcome}`, values),
    detail: `${t(game.voided ? "result.voided" : `reason.${result.reason}`)} · ${detail}`,
  };
}
