import { useCallback, useEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Diagram } from "../board/Drawing";
import { stonesOf } from "../board/stones";
import { formatDate, t } from "../i18n";
import { rest } from "../net/rest";
import type { SeekView } from "../protocol.generated";
import { me } from "../state/session";
import { CopyField } from "../ui/CopyField";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { QrCode } from "../ui/QrCode";
import { nameOf } from "../ui/users";
import { AcceptButton } from "./AcceptButton";
import { RatedNeedsAccount } from "./RatedNeedsAccount";
import { SeekDetails } from "./SeekList";
import { mayPlayRated } from "./savedForm";
import { isMine, myGames, seeks } from "./state";
import { withdraw } from "./withdraw";

export function InviteScreen({ id }: { id: string }) {
  const { route } = useLocation();
  // A link that has been used leads to its game, which has the same id.
  const load = useCallback(
    () =>
      rest.seek(id).catch(async (error) => {
        await rest.game(id).catch(() => Promise.reject(error));
        route(`/game/${id}`, true);
      }),
    [id, route],
  );
  const { value: seek, error } = useLoaded(load);
  useTitle(t("invite.title"));
  if (!seek || !me.value) return <Placeholder error={error} />;
  return (
    <section class="card narrow">{isMine(seek) ? <Inviter seek={seek} /> : <Invitee seek={seek} />}</section>
  );
}

function Inviter({ seek }: { seek: SeekView }) {
  const { route } = useLocation();
  const isOpen = seeks.value.some(({ id }) => id === seek.id);
  const hasGame = myGames.value.some(({ id }) => id === seek.id);
  const wasOpen = useRef(false);
  // A link that has closed must not stay on show. A notice says why it closed.
  useEffect(() => {
    if (wasOpen.current && !isOpen && location.pathname === `/invite/${seek.id}`)
      route(hasGame ? `/game/${seek.id}` : "/", true);
    wasOpen.current = isOpen;
  }, [isOpen, hasGame, seek.id, route]);

  function cancel(): void {
    withdraw("cancel", seek);
    route("/");
  }

  return (
    <>
      <h1>{t("invite.title")}</h1>
      <SeekDetails seek={seek} />
      <p>
        {seek.expires_at
          ? t("invite.explainWaiting", { date: formatDate(seek.expires_at, true) })
          : t("invite.explain")}
      </p>
      <QrCode text={location.href} />
      <CopyField label={t("invite.link")} text={location.href} />
      <button type="button" onClick={cancel}>
        {t("lobby.cancel")}
      </button>
    </>
  );
}

function Invitee({ seek }: { seek: SeekView }) {
  const { size, setup } = seek.settings;
  return (
    <>
      <h1>{t("invite.from", { name: nameOf(seek.user) })}</h1>
      <SeekDetails seek={seek} />
      <p>{t(`ruleHint.${seek.settings.rule}`)}</p>
      {setup ? (
        <Diagram size={size} stones={stonesOf(setup.moves, setup)} label={t("settings.fromPosition")} />
      ) : (
        <p>{t(`openingHint.${seek.settings.opening}`)}</p>
      )}
      {seek.settings.rated && !mayPlayRated() ? (
        <RatedNeedsAccount query={`?invite=${seek.id}`} />
      ) : (
        <AcceptButton seek={seek} label={t("lobby.join")} big />
      )}
      {me.value?.guest && <a href={`/signin?invite=${seek.id}`}>{t("invite.signIn")}</a>}
    </>
  );
}
