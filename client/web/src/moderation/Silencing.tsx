import { useCallback, useState } from "preact/hooks";
import { formatDate } from "../i18n";
import { notify } from "../state/notices";
import { useAttempt } from "../ui/attempt";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useFresh } from "../ui/fresh";
import { Placeholder } from "../ui/loading";
import { nameOf } from "../ui/users";
import { api } from "./api";
import { DAY, DurationField, HOUR, NoteField } from "./fields";
import type { Place } from "./state";
import { t, wordFor } from "./texts";

export function SilenceForm({ place, name, onDone }: { place: Place; name: string; onDone(): void }) {
  const [minutes, setMinutes] = useState(15);
  const [reason, setReason] = useState("");
  const { onSubmit, isBusy, error } = useAttempt();

  async function silence(): Promise<void> {
    await api.silence(place, name, { minutes, reason });
    notify(t("silence.done", { name }));
    onDone();
  }

  return (
    <form class="stack" onSubmit={onSubmit(silence)}>
      <p>{wordFor("silence.means", place.kind)}</p>
      <DurationField<number> choices={[15, HOUR, DAY, 7 * DAY]} value={minutes} onChange={setMinutes} />
      <NoteField label={t("act.reason", { name })} required value={reason} onChange={setReason} />
      <ErrorMessage error={error} />
      <button type="submit" class="primary" aria-disabled={isBusy} disabled={!reason.trim()}>
        {t("act.silence")}
      </button>
    </form>
  );
}

export function SilencedList({ place }: { place: Place }) {
  const [lifted, setLifted] = useState(0);
  const { value, error } = useFresh(
    useCallback(() => api.silences(place), [place]),
    lifted,
  );
  const lifting = useAttempt();
  const lift = (name: string) => api.unsilence(place, name).finally(() => setLifted((count) => count + 1));
  if (!value) return error ? <ErrorMessage error={error} /> : <Placeholder />;
  return (
    <>
      {value.items.length === 0 && <p>{t("silence.nobody")}</p>}
      <ul class="rows">
        {value.items.map(({ user, until }) => (
          <li key={user.id}>
            <div>
              <bdi class="name">{nameOf(user)}</bdi>
              <span class="detail">{t("entry.until", { date: formatDate(until, true) })}</span>
            </div>
            <button type="button" onClick={() => lifting.attempt(() => lift(user.name))}>
              {t("act.unsilence")}
            </button>
          </li>
        ))}
      </ul>
      <ErrorMessage error={lifting.error} />
    </>
  );
}
