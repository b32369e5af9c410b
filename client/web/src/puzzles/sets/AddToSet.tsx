import { t } from "../../i18n";
import { loadCode } from "../../net/code";
import { catalog } from "../../state/catalog";
import { showError } from "../../state/notices";
import type { Addable } from "./AddDialog";

/** For the screens on which a puzzle or a position is shown. */
export function AddToSet(what: Addable) {
  if (!catalog().puzzles) return null;
  const open = async () => (await loadCode(import("./AddDialog"), showError)).showAddDialog(what);
  return (
    <button type="button" onClick={open}>
      {t("analysis.addToSet")}
    </button>
  );
}
