import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { asPupil, ownClubs, roleIn } from "../../clubs/own";
import { myGames } from "../../lobby/state";
import { byUrgency, waitsForMe } from "../../lobby/turns";
import type { TournamentView } from "../../protocol.generated";
import { me } from "../../state/session";
import { useAttempt } from "../../ui/attempt";
import { CodeField } from "../../ui/CodeField";
import { join, withdraw } from "../own";
import { Refusal } from "../Refusal";
import { isSlow } from "../slow";
import { t } from "../texts";
import { directs, statusIn } from "../watching";
import { describeOwnPart } from "../words";

/** Why somebody who has no place in the standings cannot take one. */
function whyNot(view: TournamentView, status: string | null) {
  if (!view.takes_entries) return "closed";
  if (view.players === "bots") return "bots";
  if (me.value?.guest && !view.guests) return "account";
  if (view.club && ownClubs.value && !roleIn(view.club)) return "club";
  if (asPupil.value?.kept && view.club !== asPupil.value.club) return "kept";
  return view.entry === "list" && !status ? "list" : undefined;
}

/** Joining, leaving and coming back, and what the round holds for the user. */
export function OwnPart({ view }: { view: TournamentView }) {
  const { query, url } = useLocation();
  const [code, setCode] = useState(query.code ?? "");
  const { attempt, onSubmit, error } = useAttempt();
  const user = me.value;
  const status = statusIn(view);
  const isOver = view.status === "finished";
  const isNew = !status || status === "invited";
  const obstacle = isNew && !isOver ? whyNot(view, status) : undefined;
  const mayJoin = !isOver && !obstacle && status !== "active" && status !== "removed";
  const mayLeave = !isOver && ["invited", "active", "paused"].includes(status ?? "");
  const game = isSlow(view)
    ? byUrgency(myGames.value).find((game) => game.tournament?.id === view.id && waitsForMe(game))?.id
    : view.boards.find(({ player_ids, scores }) => !scores && player_ids.includes(user?.id ?? 0))?.game;
  const text = obstacle
    ? t(`tournament.cannot.${obstacle}`, { id: view.id })
    : describeOwnPart(view, user?.id, status);
  // A director joins from their own controls.
  if (!user || !(text || mayJoin) || (!status && directs(view))) return null;
  const signIn = `/signin?${new URLSearchParams({ next: url })}`;
  return (
    <form
      class={status ? `own-part ${status}` : "own-part"}
      onSubmit={onSubmit(() => join(view.id, code || undefined))}
    >
      <p role="status">
        {text}
        {mayJoin && isNew && user.guest && (
          <>
            {" "}
            {t("tournament.asGuest", { name: user.name })} <a href={signIn}>{t("account.signIn")}</a>
          </>
        )}
        {mayJoin &&
          !status &&
          !user.guest &&
          t(view.round ? "tournament.you.mayJoinLate" : "tournament.you.mayJoin")}
      </p>
      <div class="with-button">
        {mayJoin && !status && view.entry === "code" && (
          <CodeField label={t("tournament.code")} value={code} onChange={setCode} />
        )}
        {obstacle === "account" && (
          <a class="button primary" href={signIn}>
            {t("account.signIn")}
          </a>
        )}
        {game && (
          <a class="button primary" href={`/game/${game}`}>
            {t(isSlow(view) ? "tournament.yourTurn" : "app.goToGame")}
          </a>
        )}
        {mayJoin && (
          <button type="submit" class="primary">
            {t(isNew ? "tournament.join" : "call.back")}
          </button>
        )}
        {mayLeave && (
          <button type="button" onClick={() => attempt(() => withdraw(view))}>
            {t("call.withdraw")}
          </button>
        )}
      </div>
      <Refusal error={error} />
    </form>
  );
}
