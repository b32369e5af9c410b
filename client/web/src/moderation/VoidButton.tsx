import { t } from "../i18n";
import { dialogs } from "./open";

export function VoidButton({ game, onClosed }: { game: string; onClosed(): void }) {
  const open = async () => (await dialogs()).voidGame(game).then(onClosed);
  return (
    <button type="button" class="plain link" onClick={open}>
      {t("game.void")}
    </button>
  );
}
