import type { Signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { rest } from "../../net/rest";
import type { ChatLine } from "../../protocol.generated";
import { notify } from "../../state/notices";
import { preferences } from "../../state/preferences";
import { renamed } from "../../state/renames";
import { socket } from "../../state/session";
import { ChatRoom } from "../../ui/ChatRoom";
import { PreferenceCheckbox } from "../../ui/PreferenceCheckbox";
import { t } from "../texts";

export function TournamentChat({
  id,
  lines,
  isOpen,
  isDirector,
}: {
  id: string;
  lines: Signal<ChatLine[]>;
  isOpen: boolean;
  isDirector: boolean;
}) {
  const log = useRef<HTMLDivElement>(null);

  async function block(line: ChatLine): Promise<void> {
    // Blocking goes by name, so read the lines again in case the author has been renamed since.
    await socket.request({ type: "watch_tournament", tournament: id });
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
      {!isOpen && isDirector && <p>{t("tournament.chatClosed")}</p>}
      {preferences.value.chat && (
        <ChatRoom
          place={{ kind: "tournament", id }}
          maySilence={isDirector}
          closed={isOpen || isDirector ? undefined : t("tournament.chatClosed")}
          lines={lines.value}
          log={log}
          onSay={(text) => socket.request({ type: "tournament_chat", tournament: id, text })}
          onBlock={block}
        />
      )}
    </section>
  );
}
