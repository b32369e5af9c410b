import type { Signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { asPupil } from "../clubs/own";
import { t } from "../i18n";
import { rest } from "../net/rest";
import type { ChatLine, ChatOk, GameView } from "../protocol.generated";
import { attention } from "../state/attention";
import { notify } from "../state/notices";
import { preferences } from "../state/preferences";
import { me, socket } from "../state/session";
import { ChatRoom, withLine } from "../ui/ChatRoom";
import { PreferenceCheckbox } from "../ui/PreferenceCheckbox";
import { mySeats } from "./seats";

/** Says that lines have arrived while the chat was off the screen, and leads to them. */
export function UnreadChat({ unread }: { unread: Signal<number> }) {
  const count = unread.value;
  if (count === 0) return null;
  const show = () => {
    document.querySelector(".chat")?.scrollIntoView({ block: "nearest" });
    document.querySelector<HTMLElement>(".chat .lines")?.focus({ preventScroll: true });
  };
  return (
    <button type="button" class="primary unread" aria-label={t("chat.unread", { count })} onClick={show}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M3 4h18v13H11l-5 4v-4H3z" />
      </svg>
      {count}
    </button>
  );
}

export function Chat({ game: view, unread }: { game: GameView; unread: Signal<number> }) {
  const game = view.id;
  const isPlayer = mySeats(view).length > 0;
  const isInSight = useRef(false);
  const [{ room, lines }, setChat] = useState<{ room?: ChatOk["room"]; lines: ChatLine[] }>({ lines: [] });
  const log = useRef<HTMLDivElement>(null);
  const [isShown, connected] = [preferences.value.chat, socket.connected.value];
  const mayChat = asPupil.value?.chat !== false;

  useEffect(() => {
    if (!connected || !mayChat) return;
    socket.request({ type: "watch_chat", game }).then(setChat, () => {});
    return socket.listen((push) => {
      if (push.type === "line_removed" && push.place === "game" && push.place_id === game)
        setChat((chat) => ({ ...chat, lines: chat.lines.filter(({ id }) => id !== push.line) }));
      if (push.type !== "chat" || push.game !== game) return;
      setChat((chat) => ({ ...chat, lines: withLine(chat.lines, push.line) }));
      if (push.line.user_id === me.peek()?.id || !preferences.peek().chat) return;
      if (!isInSight.current) unread.value++;
      // Only the first of several unread lines sounds, and the spectators' room never does.
      const isMissed = document.hidden || unread.peek() === 1;
      attention({ topic: game, silent: !isPlayer || !isMissed });
    });
  }, [game, connected, mayChat, isPlayer, unread]);

  useEffect(() => {
    if (!isShown || !mayChat || !log.current) return;
    const sight = new IntersectionObserver(
      (changes) => {
        isInSight.current = (changes.at(-1)?.intersectionRatio ?? 0) >= 0.9;
        if (isInSight.current) unread.value = 0;
      },
      { threshold: 0.9 },
    );
    sight.observe(log.current);
    return () => {
      sight.disconnect();
      unread.value = 0;
    };
  }, [isShown, mayChat, unread]);

  async function block({ user_id, name }: ChatLine): Promise<void> {
    // Blocking goes by name, so read the lines again in case the author has been renamed since.
    const latest = await socket.request({ type: "watch_chat", game });
    const author = latest.lines.find((line) => line.user_id === user_id)?.name ?? name;
    await rest.block(author, true);
    setChat({ ...latest, lines: latest.lines.filter((line) => line.user_id !== user_id) });
    notify(t("block.done", { name: author }));
  }

  return (
    <section class="card chat">
      <div class="heading">
        <h2>{t(room === "spectators" ? "chat.spectators" : "chat.players")}</h2>
        <PreferenceCheckbox name="chat" />
      </div>
      {isShown && (
        <ChatRoom
          place={{ kind: "game", id: game }}
          within={view.tournament ? { kind: "tournament", id: view.tournament.id } : undefined}
          lines={lines}
          log={log}
          onSay={(text) => socket.request({ type: "chat", game, text })}
          onBlock={block}
        />
      )}
    </section>
  );
}
