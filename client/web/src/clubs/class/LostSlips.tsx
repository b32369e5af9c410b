import { useAttempt } from "../../ui/attempt";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { changePapers, papersOf } from "../papers";
import { t } from "../texts";
import { type ClassProps, isMakingPupils, resetErrorText, usePasswords } from "./passwords";

/** Mends a list that was made into accounts while the answer, with its passwords, never arrived. */
export function LostSlips(props: ClassProps) {
  const { id } = props.club;
  const { resetPasswords } = usePasswords(props);
  const { attempt, isBusy, error } = useAttempt();
  const { before, slips } = papersOf(id);
  const lost = props.pupils.filter(
    (pupil) =>
      before &&
      !before.includes(pupil.id) &&
      pupil.last_visit === null &&
      !slips.some(({ name }) => name === pupil.name),
  );
  if (lost.length === 0 || isMakingPupils.value) return null;

  async function mend(): Promise<void> {
    await resetPasswords(lost);
    changePapers(id, { before: undefined, text: "" });
  }

  return (
    <section class="card lost-slips">
      <p role="alert">{t("slips.lost", { count: lost.length })}</p>
      <p class="detail excerpt">{lost.map(({ name, real_name }) => real_name || name).join(" · ")}</p>
      <ErrorMessage error={error} text={resetErrorText(error)} />
      <button type="button" class="primary" aria-disabled={isBusy} onClick={() => attempt(mend)}>
        {t("slips.makeLost")}
      </button>
    </section>
  );
}
