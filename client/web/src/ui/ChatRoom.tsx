import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import type { ChatLine } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { showError } from "../state/notices";
import { me } from "../state/session";
import { confirm } from "./confirm";
import { nameOf, UserLink } from "./users";

const LINES_KEPT = 100;

/** A line may arrive twice. */
export const withLine = (lines: ChatLine[], line: ChatLine) =>
  [...lines.filter(({ id }) => id !== line.id), line].slice(-LINES_KEPT);

interface Props {
  lines: ChatLine[];
  log: RefObject<HTMLDivElement | null>;
  onSay(text: string): Promise<unknown>;
  /** Called once the user has confirmed it. */
  onBlock(line: ChatLine): Promise<void>;
}

/** A chat's lines, and the box to write in. */
export function ChatRoom({ lines, log, onSay, onBlock }: Props) {
  useEffect(() => {
    if (lines.length) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines, log]);

  function say(event: SubmitEvent): void {
    event.preventDefault();
    const input = (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement;
    const text = input.value;
    input.value = "";
    onSay(text).catch((error) => {
      input.value ||= text;
      showError(error);
    });
  }

  async function block(line: ChatLine): Promise<void> {
    const question = t("block.sure", { name: nameOf(line) });
    if (await confirm({ question, action: t("block.block") })) await onBlock(line);
  }

  return (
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
  );
}
