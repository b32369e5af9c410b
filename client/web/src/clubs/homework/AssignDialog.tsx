import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { isWaiting, useOwnSets } from "../../puzzles/sets/api";
import { useEntries } from "../../puzzles/sets/useEntries";
import { localTime } from "../../tournaments/plan/draft";
import { useAttempt } from "../../ui/attempt";
import { Dialog } from "../../ui/Dialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { ownClubs } from "../own";
import { api, homeworkPath } from "./api";
import { DueField } from "./DueField";
import { t } from "./texts";

function inAWeek(): string {
  const due = new Date();
  due.setDate(due.getDate() + 7);
  return localTime(due.setHours(23, 59));
}

/** Homework gets only the puzzles that are sound by now, which may be few of a file that was just added. */
function Contents({ set }: { set: string }) {
  const { entries } = useEntries(set);
  if (!entries) return null;
  const count = entries.filter(({ puzzle }) => puzzle).length;
  const waiting = entries.filter(isWaiting).length;
  return waiting ? (
    <p class="loss">{t("homework.unchecked", { count, waiting })}</p>
  ) : (
    <p class="detail">{t("homework.count", { count })}</p>
  );
}

/** It is opened for a `club` or for a `set`, and asks for the other. */
export function AssignDialog({ club, set, onClose }: { club?: string; set?: string; onClose(): void }) {
  const { value: own, error: notLoaded } = useOwnSets();
  const [picked, setPicked] = useState<string>();
  const [due, setDue] = useState(inAWeek);
  const { onSubmit, isBusy, error } = useAttempt();
  const { route } = useLocation();
  const options = club
    ? own?.items.filter(({ count }) => count).map(({ id, title }) => ({ id, name: title }))
    : ownClubs.value?.filter(({ role }) => role === "leader").map(({ club }) => club);
  const chosen = picked ?? options?.[0]?.id;
  const ownSet = own?.items.find(({ id }) => id === (set ?? chosen));

  async function assign(): Promise<void> {
    if (!chosen) return;
    const { id } = await api.assign(club ?? chosen, set ?? chosen, new Date(due).getTime());
    route(homeworkPath(id));
  }

  return (
    <Dialog title={t("homework.assign")} onClose={onClose}>
      {!options && !notLoaded && <p class="empty loading">{t("app.loading")}</p>}
      {options?.length === 0 && <p>{t("homework.noSets")}</p>}
      {chosen && (
        <form class="stack" onSubmit={onSubmit(assign)}>
          <label>
            {t(club ? "homework.set" : "homework.club")}
            <select value={chosen} onChange={(event) => setPicked(event.currentTarget.value)}>
              {options?.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          {ownSet && <Contents set={ownSet.id} />}
          <DueField value={due} onChange={setDue} />
          <p class="detail">{t("homework.assignMeans")}</p>
          <button type="submit" class="primary" aria-disabled={isBusy}>
            {t("homework.assignIt")}
          </button>
        </form>
      )}
      <ErrorMessage error={error ?? notLoaded} />
      {club && <a href="/puzzles/sets">{t("homework.makeSet")}</a>}
    </Dialog>
  );
}
