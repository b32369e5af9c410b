import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { t } from "../i18n";
import { isWithdrawn, withdraw } from "../lobby/withdraw";
import type { SeekView } from "../protocol.generated";
import { socket } from "../state/session";

interface Props {
  title: string;
  /** A class in tiles.css. */
  kind?: "main" | "preset";
  art?: ComponentChildren;
  /** A tile with a `value` submits its form. */
  value?: string;
  onClick?(): void;
  /** The user's seek for this game, and how many others wait for it. */
  own?: SeekView;
  others?: number;
  children: ComponentChildren;
}

/** Starts a game with one press. While it waits for an opponent, it keeps its size and can be canceled. */
export function Tile({ title, kind, art, value, onClick, own, others = 0, children }: Props) {
  const id = useId();
  const classes = `start ${kind ?? "way"}`;
  if (own) {
    const isMain = kind === "main";
    return (
      <div class={`${classes} mine`}>
        <strong role="status" class="title waiting">
          {isMain ? t("lobby.searching") : title}
          {!isMain && <span class="unseen">{t("lobby.searching")}</span>}
        </strong>
        {isMain && <span class="detail">{children}</span>}
        <button type="button" disabled={isWithdrawn(own)} onClick={() => withdraw("cancel", own)}>
          {t("lobby.cancel")}
        </button>
      </div>
    );
  }
  // The button is named by its title alone, and stretched over the tile.
  return (
    <div class={classes}>
      {art}
      <button
        type={value ? "submit" : "button"}
        class="title"
        value={value}
        disabled={!socket.connected.value}
        aria-describedby={others > 0 ? `${id} ${id}-others` : id}
        onClick={onClick}
      >
        {title}
      </button>
      <span id={id} class="detail">
        {children}
      </span>
      {others > 0 && (
        <span id={`${id}-others`} class="others">
          {t("home.waiting", { count: others })}
        </span>
      )}
    </div>
  );
}
