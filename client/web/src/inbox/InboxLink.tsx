import { useLayoutEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Count } from "../app/entries";
import { t } from "../i18n";
import { titleCount } from "../state/attention";
import { dismissItem, inbox } from "./state";

/** The header's bell. The game that is on the screen speaks for itself, so it is not counted. */
export function InboxLink() {
  const { path, route } = useLocation();
  const items = inbox.value?.items ?? [];
  const shown = items.find(({ game }) => game && path === `/game/${game.id}`);
  const count = items.length - (shown ? 1 : 0);
  const result = shown?.kind === "result" ? shown.id : undefined;

  // These are layout effects because a hidden tab paints no frames and ordinary effects wait for one.
  useLayoutEffect(() => {
    titleCount.value = count;
    return () => {
      titleCount.value = 0;
    };
  }, [count]);

  useLayoutEffect(() => {
    if (!result) return;
    // If this fails, the result stays in the inbox with its button.
    const dismissIfSeen = () => document.hidden || dismissItem(result).catch(() => {});
    dismissIfSeen();
    document.addEventListener("visibilitychange", dismissIfSeen);
    return () => document.removeEventListener("visibilitychange", dismissIfSeen);
  }, [result]);

  // The notifications' worker sends the path of the one that was clicked.
  useLayoutEffect(() => {
    if (navigator.serviceWorker) navigator.serviceWorker.onmessage = ({ data }) => route(data);
  }, [route]);

  return (
    <a
      class="bell"
      href="/inbox"
      title={t("nav.inbox")}
      aria-label={count ? `${t("nav.inbox")} · ${t("nav.waiting", { count })}` : t("nav.inbox")}
      aria-current={path === "/inbox" ? "page" : undefined}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M6 10a6 6 0 0 1 12 0v4l2 3H4l2-3zM10 21h4" />
      </svg>
      <Count count={count} />
    </a>
  );
}
