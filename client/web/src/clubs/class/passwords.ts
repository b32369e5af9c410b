// Passwords are given once, so they are put away the moment that they arrive, whatever is on screen by then.

import { signal } from "@preact/signals";
import { useLocation } from "preact-iso/router";
import { failedWith } from "../../net/failure";
import type { ClubView, PupilView } from "../../protocol.generated";
import { keepNotice } from "../../state/notices";
import { api, type ClassList } from "../api";
import { clubPath } from "../own";
import { addSlips, changePapers, papersOf } from "../papers";
import { t } from "../texts";

export interface ClassProps {
  club: ClubView;
  pupils: PupilView[];
}

export const isMakingPupils = signal(false);

export function usePasswords({ club: { id }, pupils }: ClassProps) {
  const { route } = useLocation();

  function showSlips(): void {
    const href = `${clubPath(id, "class")}?show=slips`;
    if (location.pathname === clubPath(id, "class")) route(href);
    else {
      const actions = [{ label: () => t("slips.show"), href }];
      keepNotice({ key: `slips.${id}`, text: () => t("slips.ready"), actions });
    }
  }

  async function makePupils(list: ClassList, count: number): Promise<void> {
    const earlier = papersOf(id).before;
    changePapers(id, { before: earlier ?? pupils.map((pupil) => pupil.id) });
    isMakingPupils.value = true;
    try {
      addSlips(id, (await api.makePupils(id, list, count)).items);
      changePapers(id, { before: earlier, ...(typeof list.body === "string" && { text: "" }) });
      showSlips();
    } catch (error) {
      // Without a clear refusal the accounts may exist. `LostSlips` looks out for them.
      if (!failedWith(error, "offline", "unavailable", "internal_error"))
        changePapers(id, { before: earlier });
      throw error;
    } finally {
      isMakingPupils.value = false;
    }
  }

  async function resetPasswords(some: PupilView[]): Promise<void> {
    const names = some.map(({ name }) => name);
    try {
      addSlips(id, (await api.resetPasswords(id, names)).items);
      showSlips();
    } catch (error) {
      // These pupils' slips may have stopped working, and must not be printed.
      if (failedWith(error, "offline"))
        changePapers(id, { slips: papersOf(id).slips.filter(({ name }) => !names.includes(name)) });
      throw error;
    }
  }

  return { makePupils, resetPasswords };
}

export const resetErrorText = (error: unknown) =>
  failedWith(error, "offline") ? t("class.resetUnanswered") : undefined;
