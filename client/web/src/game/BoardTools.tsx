import { t } from "../i18n";
import { notify } from "../state/notices";
import { PreferenceCheckbox } from "../ui/PreferenceCheckbox";

/** The board's display options and, if `onPoint` is given, a box for typing moves. */
export function BoardTools({ onPoint, hidesSound }: { onPoint?(point: string): void; hidesSound?: boolean }) {
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    // A Chinese keyboard may type full-width letters and digits, which NFKC turns into plain ones.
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
      <PreferenceCheckbox name="numbers" />
      <PreferenceCheckbox name="coordinates" />
      {!hidesSound && <PreferenceCheckbox name="sound" />}
    </div>
  );
}
