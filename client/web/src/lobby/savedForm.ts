import { signal } from "@preact/signals";
import type { SeekRequest } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { me } from "../state/session";
import { readStored, writeStored } from "../state/storage";
import { completeForm, constrain, type Form, settingsOf } from "./form";

// Released pages stored the form under this key.
const STORAGE_KEY = "wishes";

const saved = signal(readStored<Partial<Form>>(STORAGE_KEY) ?? {});

export function updateForm(change: Partial<Form>): void {
  saved.value = { ...completeForm(catalog(), saved.value), ...change };
  writeStored(STORAGE_KEY, saved.value);
}

export const mayPlayRated = () => catalog().rated.allows_guests || me.value?.guest === false;

/** The form as it applies to a game against this kind of opponent. */
export function currentForm(opponentKind = "anyone"): Form {
  const mayBeRated = mayPlayRated() && catalog().rated.opponents.includes(opponentKind);
  const form = completeForm(catalog(), saved.value);
  if (form.clock === "days" && !catalog().slow?.opponents.includes(opponentKind)) form.clock = "none";
  return constrain(catalog(), form, mayBeRated);
}

export function seekRequest(opponent: NonNullable<SeekRequest["opponent"]>): Omit<SeekRequest, "id"> {
  const form = currentForm(opponent.kind);
  return {
    type: "seek",
    settings: settingsOf(catalog(), form),
    seat: form.seat,
    opponent,
    computer_fallback: form.fallback,
    bots: form.bots,
  };
}
