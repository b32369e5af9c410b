import { t } from "../i18n";
import { notify } from "../state/notices";
import { Tick } from "../ui/Tick";
import type { Table } from "./table";

/** Typed moves, and how the board is shown. */
export function Tools({ table, isPlaying }: { table: Table; isPlaying: boolean }) {
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    // NFKC, because a Chinese keyboard may type full-width letters and digits.
    const point = String(new FormData(form).get("point")).normalize("NFKC").replace(/\s/g, "").toLowerCase();
    if (!/^[a-z]\d{1,2}$/.test(point)) notify(t("game.typeLike"));
    else if (!table.isPointing) notify(t(table.task ? "error.wrong_action" : "error.not_your_turn"));
    else {
      table.pick(point);
      form.reset();
    }
  }

  return (
    <div class="tools">
      {isPlaying && (
        <form onSubmit={onSubmit}>
          <input
            name="point"
            aria-label={t("game.type")}
            placeholder={t("game.type")}
            autoComplete="off"
            autoCapitalize="none"
          />
        </form>
      )}
      <Tick name="numbers" />
      <Tick name="coordinates" />
      <Tick name="sound" />
    </div>
  );
}
