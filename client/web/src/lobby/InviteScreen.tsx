import { useCallback } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Diagram } from "../board/Drawing";
import { stonesOf } from "../board/stones";
import { t } from "../i18n";
import { rest } from "../net/rest";
import type { SeekView } from "../protocol.generated";
import { send } from "../state/notices";
import { me, socket } from "../state/session";
import { CopyField } from "../ui/CopyField";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { QrCode } from "../ui/QrCode";
import { SeekDetails } from "./SeekList";
import { mayPlayRated } from "./savedForm";
import { isMine } from "./state";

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
  return (
    <>
      <h1>{t("invite.title")}</h1>
      <SeekDetails seek={seek} />
      <p>{t("invite.explain")}</p>
      <QrCode text={location.href} />
      <CopyField label={t("invite.link")} text={location.href} />
      <button type="button" onClick={() => send({ type: "cancel", seek: seek.id }).then(() => route("/"))}>
        {t("lobby.cancel")}
      </button>
    </>
  );
}

function Invitee({ seek }: { seek: SeekView }) {
  const { size, setup } = seek.settings;
  return (
    <>
      <h1>{t("invite.from", { name: seek.user.name })}</h1>
      <SeekDetails seek={seek} />
      <p>{t(`ruleHint.${seek.settings.rule}`)}</p>
      {setup ? (
        <Diagram size={size} stones={stonesOf(setup.moves, setup)} label={t("settings.fromPosition")} />
      ) : (
        <p>{t(`openingHint.${seek.settings.opening}`)}</p>
      )}
      {seek.settings.rated && !mayPlayRated() ? (
        <a href={`/register?invite=${seek.id}`}>{t("settings.ratedNeedsAccount")}</a>
      ) : (
        <button
          type="button"
          class="primary big"
          disabled={!socket.connected.value}
          onClick={() => send({ type: "accept", seek: seek.id })}
        >
          {t("lobby.join")}
        </button>
      )}
    </>
  );
}
