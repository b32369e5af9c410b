// A teacher knows Ada Lovelace, and not otter4729. Her screen may be on the classroom wall, though, so real
// names stand beside the public ones only once she asks, and only until the page is loaded again.

import { effect, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useCallback } from "preact/hooks";
import type { ClubView } from "../protocol.generated";
import { useFresh } from "../ui/fresh";
import { RealNames } from "../ui/users";
import { api } from "./api";
import { clubChanges, roleIn } from "./own";
import { t } from "./texts";

const NONE = new Map<string, string>();
const shownFor = signal<string | undefined>(undefined);

effect(() => {
  if (shownFor.value && roleIn(shownFor.value) !== "leader") shownFor.value = undefined;
});

export function WithRealNames({ club, children }: { club?: string | null; children: ComponentChildren }) {
  const id = shownFor.value === club ? club : undefined;
  const load = useCallback(
    async () => (id ? new Map((await api.pupils(id)).items.map((one) => [one.name, one.real_name])) : NONE),
    [id],
  );
  const { value = NONE } = useFresh(load, id && clubChanges.value);
  return <RealNames.Provider value={value}>{children}</RealNames.Provider>;
}

/** It is there only for the leader of a class. */
export function RealNamesSwitch({ club }: { club?: ClubView }) {
  if (club?.role !== "leader" || !club.rules?.pupil_count) return null;
  const isOn = shownFor.value === club.id;
  const toggle = () => {
    shownFor.value = isOn ? undefined : club.id;
  };
  return (
    <label class="checkbox">
      <input type="checkbox" checked={isOn} onChange={toggle} />
      {t("class.showRealNames")}
    </label>
  );
}
