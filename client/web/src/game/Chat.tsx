import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { rest } from "../net/rest";
import type { ChatLine, ChatOk } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { notify, showError } from "../state/notices";
import { preferences } from "../state/preferences";
import { me, socket } from "../state/session";
import { PreferenceCheckbox } from "../ui/PreferenceCheckbox";
import { UserLink } from "../ui/users";

const LINES_KEPT = 100;

export function Chat({ game }: { game: string }) {
  const [{ room, lines }, setChat] = useState<{ room?: ChatOk["room"]; lines: ChatLine[] }>({ lines: [] });
  const log = useRef<HTMLDivElement>(null);
  const [isShown, connected] = [preferences.value.chat, socket.connected.value];

  useEffect(() => {
    if (!connected) return;
    socket.request({ type: "watch_chat", game }).then(setChat, () => {});
    return socket.listen((push) => {
      if (push.type !== "chat" || push.game !== game) return;
      const others = (lines: ChatLine[]) => lines.filter((line) => line.id !== push.line.id);
      setChat((chat) => ({ ...chat, lines: [...others(chat.lines), push.line].slice(-LINES_KEPT) }));
    });
  }, [game, connected]);

  useEffect(() => {
    if (isShown && lines.length) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines, isShown]);

  function say(event: SubmitEvent): void {
    event.preventDefault();
    const input = (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement;
    const text = input.value;
    input.value = "";
    socket.request({ type: "chat", game, text }).catch((error) => {
      input.value ||= text;
      showError(error);
    });
  }

  async function block({ user_id, name }: ChatLine): Promise<void> {
    if (!confirm(t("block.sure", { name }))) return;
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
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <div class="lines" ref={log} role="log" aria-label={t("chat.players")} tabIndex={0}>
            {lines.map((line) => (
              <p key={line.id}>
                <UserLink user={line} /> <bdi>{line.text}</bdi>{" "}
                {line.user_id !== me.value?.id && (
                  <button type="button" class="plain detail" onClick={() => block(line).catch(showError)}>
                    {t("block.block")}
                  </button>
                )}
              </p>
            ))}
          </div>
          <form onSubmit={say}>
            <input
              aria-label={t("chat.say")}
              placeholder={t("chat.say")}
              maxLength={catalog().limits.chat_length.max}
              required
              autoComplete="off"
            />
          </form>
        </>
      )}
    </section>
  );
}
