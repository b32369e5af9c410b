import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { asPupil } from "../clubs/own";
import { formatDate, t } from "../i18n";
import { dialogs } from "../moderation/open";
import { chatBanIn, type Place } from "../moderation/state";
import type { ChatLine } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { showError } from "../state/notices";
import { me } from "../state/session";
import { UserLink } from "./users";

const LINES_KEPT = 100;

/** A line may arrive twice. */
export const withLine = (lines: ChatLine[], line: ChatLine) =>
  [...lines.filter(({ id }) => id !== line.id), line].slice(-LINES_KEPT);

/** Why the user may not write here, if so. */
function whyNoChat(place: Place, within?: Place): string | undefined {
  const ban = chatBanIn(place, within);
  if (!ban) return undefined;
  if (ban.until === null) return t("chat.muted");
  return t(ban.place ? "chat.silencedUntil" : "chat.mutedUntil", { date: formatDate(ban.until, true) });
}

interface Props {
  place: Place;
  /** A game's tournament, or a tournament's club. */
  within?: Place;
  /** For whoever directs or leads the place. */
  maySilence?: boolean;
  /** A sentence to show in place of the box to write in. */
  closed?: string;
  lines: ChatLine[];
  log: RefObject<HTMLDivElement | null>;
  onSay(text: string): Promise<unknown>;
  onBlock(line: ChatLine): Promise<void>;
}

/** A chat's lines, and the box to write in. */
export function ChatRoom({ place, within, maySilence, closed, lines, log, onSay, onBlock }: Props) {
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

  if (asPupil.value?.chat === false) return <p class="no-chat">{t("error.class_chat_off")}</p>;
  const refusal = whyNoChat(place, within) ?? closed;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="lines" ref={log} role="log" aria-label={t("chat.players")} tabIndex={0}>
        {lines.map((line) => (
          <p key={line.id}>
            <span id={`line-${line.id}`}>
              <UserLink user={line} /> <bdi>{line.text}</bdi>
            </span>
            {line.user_id !== me.value?.id && (
              <button
                type="button"
                class="plain flag"
                aria-label={t("chat.options")}
                aria-describedby={`line-${line.id}`}
                title={t("chat.options")}
                onClick={async () => (await dialogs()).actOnLine({ line, place, maySilence, onBlock })}
              >
                <svg viewBox="0 0 24 24" aria-hidden="true">
                  <path d="M6 21V4h12l-3 4.5L18 13H6" />
                </svg>
              </button>
            )}
          </p>
        ))}
      </div>
      {refusal && <p class="no-chat">{refusal}</p>}
      {/* It is only hidden, so that what the user was typing is kept. */}
      <form hidden={!!refusal} onSubmit={say}>
        <input
          aria-label={t("chat.say")}
          placeholder={t("chat.say")}
          maxLength={catalog().limits.chat_length.max}
          required
          autoComplete="off"
        />
      </form>
      {maySilence && (
        <button
          type="button"
          class="plain link detail silenced"
          onClick={async () => (await dialogs()).showSilenced(place)}
        >
          {t("chat.silenced")}
        </button>
      )}
    </>
  );
}
