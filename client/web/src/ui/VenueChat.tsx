import type { Signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { rest } from "../net/rest";
import type { ChatLine } from "../protocol.generated";
import { notify } from "../state/notices";
import { preferences } from "../state/preferences";
import { renamed } from "../state/renames";
import { socket } from "../state/session";
import { ChatRoom } from "./ChatRoom";
import { PreferenceCheckbox } from "./PreferenceCheckbox";

interface Props {
  kind: "tournament" | "club";
  id: string;
  /** The club that a tournament is for. */
  club?: string | null;
  lines: Signal<ChatLine[]>;
  /** A director or a leader. They may silence others, and write even while the chat is closed. */
  isHost: boolean;
  /** The sentence that says so, if it is closed. */
  closed?: string;
}

/** The chat card of a tournament or a club. */
export function VenueChat({ kind, id, club, lines, isHost, closed }: Props) {
  const log = useRef<HTMLDivElement>(null);

  useEffect(
    () =>
      socket.listen((push) => {
        if (push.type === "line_removed" && push.place === kind && push.place_id === id)
          lines.value = lines.value.filter((line) => line.id !== push.line);
      }),
    [kind, id, lines],
  );

  const say = (text: string) =>
    socket.request(
      kind === "club"
        ? { type: "club_chat", club: id, text }
        : { type: "tournament_chat", tournament: id, text },
    );

  async function block(line: ChatLine): Promise<void> {
    // Blocking goes by name, so read the lines again in case the author has been renamed since.
    await socket.request(
      kind === "club" ? { type: "watch_club", club: id } : { type: "watch_tournament", tournament: id },
    );
    const { name } = lines.value.find(({ user_id }) => user_id === line.user_id) ?? renamed(line);
    await rest.block(name, true);
    lines.value = lines.value.filter(({ user_id }) => user_id !== line.user_id);
    notify(t("block.done", { name }));
  }

  return (
    <section class="card chat">
      <div class="heading">
        <h2>{t("chat.players")}</h2>
        <PreferenceCheckbox name="chat" />
      </div>
      {closed && isHost && <p>{closed}</p>}
      {preferences.value.chat && (
        <ChatRoom
          place={{ kind, id }}
          within={club ? { kind: "club", id: club } : undefined}
          maySilence={isHost}
          closed={isHost ? undefined : closed}
          lines={lines.value}
          log={log}
          onSay={say}
          onBlock={block}
        />
      )}
    </section>
  );
}
