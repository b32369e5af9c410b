import { t } from "../i18n";
import { notify } from "../state/notices";
import { Tick } from "../ui/Tick";

/** Typed moves, if there is an `onPoint` to take them, and how the board is shown. */
export function Tools({ onPoint, isSilent }: { onPoint?(point: string): void; isSilent?: boolean }) {
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    // NFKC, because a Chinese keyboard may type full-width letters and digits.
    const point = String(new FormData(form).get("point")).normalize("NFKC").replace(/\s/g, "").toLowerCase();
    if (!/^[a-z][1-9]\d?$/.test(point)) {
      notify(t("game.typeLike"));
      return;
    }
    onPoint?.(point);
    form.reset();
  }

  return (
    <div class="tools">
      {onPoint && (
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
      {!isSilent && <Tick name="sound" />}
    </div>
  );
}
