// A form changes only what the user has changed in it, and only in the study as it was when the form opened.

import { useRef } from "preact/hooks";
import { failedWith } from "../net/failure";
import type { StudyView } from "../protocol.generated";

export function changedIn<Form extends object>(form: Form, opened: Form): Partial<Form> {
  const changed = Object.entries(form).filter(([name, value]) => value !== opened[name as keyof Form]);
  return Object.fromEntries(changed) as Partial<Form>;
}

/** Runs a change with the version that the form opened on. Once told that it is stale, the user may insist. */
export function useVersion(study: StudyView) {
  const known = useRef<number | undefined>(study.version);
  return (change: (version: number) => Promise<unknown>) =>
    change(known.current ?? study.version).catch((error) => {
      if (failedWith(error, "stale_edit")) known.current = undefined;
      throw error;
    });
}
