// The games that the tiles offer.

import { describeSettings } from "../game/describe";
import { constrain, settingsOf } from "../lobby/form";
import { currentForm, seekRequest } from "../lobby/savedForm";
import { computerLevels, hasLobby, isMine, seeks } from "../lobby/state";
import type { SettingsOutput } from "../protocol.generated";
import { catalog } from "../state/catalog";

/** Until the lobby says so, the catalog is all there is to go by: puzzles need the computer too. */
export const hasComputer = () => (hasLobby.value ? computerLevels.value.length > 0 : !!catalog().puzzles);

export const chosenSettings = (opponentKind?: string) => settingsOf(catalog(), currentForm(opponentKind));

/** The presets other than the chosen one, each with the user's own clock and mode. */
export function otherPresets(): { id: string; settings: SettingsOutput }[] {
  const form = currentForm();
  return catalog()
    .presets.map(({ id }) => ({
      id,
      settings: settingsOf(catalog(), constrain(catalog(), { ...form, preset: id }, form.rated)),
    }))
    .filter(({ settings }) => !isSameGame(settings, chosenSettings()));
}

/** The form's seat was chosen for another opening, so a preset's tile leaves the seat to chance. */
export const presetRequest = (settings: SettingsOutput) => ({
  ...seekRequest({ kind: "anyone" }),
  settings,
  seat: null,
});

const isSameGame = (one: SettingsOutput, other: SettingsOutput) =>
  describeSettings(one) === describeSettings(other);

/** The public seeks for this game: the user's own, and how many others wait. */
export function seeksFor(settings: SettingsOutput) {
  const all = seeks.value.filter((seek) => seek.kind === "anyone" && isSameGame(seek.settings, settings));
  return { own: all.find(isMine), others: all.filter((seek) => !isMine(seek)).length };
}
