import { useState } from "preact/hooks";
import type { NewReport, UserView } from "../protocol.generated";
import { notify } from "../state/notices";
import { renamed } from "../state/renames";
import { useAttempt } from "../ui/attempt";
import { ErrorMessage } from "../ui/ErrorMessage";
import { RadioGroup } from "../ui/RadioGroup";
import { nameOf } from "../ui/users";
import { api } from "./api";
import { NoteField } from "./fields";
import { t } from "./texts";

type Reason = NewReport["reason"];
type About = Omit<NewReport, "reason" | "note">;

/** What a screen offers to report. `players` are those whom a report of the game can be about. */
export type Subject = { kind: "name"; name: string } | { kind: "game"; game: string; players: UserView[] };

const REASONS: Record<NewReport["kind"], Reason[]> = {
  line: ["abuse", "spam", "other"],
  name: ["abuse", "spam", "other"],
  game: ["cheating", "unsporting", "other"],
};

export function ReportForm({
  about,
  players = [],
  firstNote = "",
  onSent,
}: {
  about: About;
  players?: UserView[];
  firstNote?: string;
  onSent(): void;
}) {
  // Nobody should be accused of cheating by default.
  const [reason, setReason] = useState<Reason | undefined>(about.kind === "game" ? undefined : "abuse");
  const [note, setNote] = useState(firstNote);
  // A spectator must choose. A player's report is about their opponent, whom the server knows.
  const [accused, setAccused] = useState<UserView>();
  const { onSubmit, isBusy, error } = useAttempt();

  async function send(): Promise<void> {
    if (!reason) return;
    await api.report({ ...about, ...(accused && { name: renamed(accused).name }), reason, note });
    notify(t("report.sent"));
    onSent();
  }

  return (
    <form class="stack" onSubmit={onSubmit(send)}>
      {players.length > 1 && (
        <RadioGroup
          label={t("report.who")}
          options={players.map((user) => ({ value: user.id, label: nameOf(user) }))}
          value={accused?.id}
          onChange={(id) => setAccused(players.find((user) => user.id === id))}
        />
      )}
      <RadioGroup
        label={t("report.why")}
        options={REASONS[about.kind].map((value) => ({ value, label: t(`report.reason.${value}`) }))}
        value={reason}
        onChange={setReason}
      />
      <NoteField
        label={t(reason === "other" ? "report.explain" : "report.note")}
        required={reason === "other"}
        value={note}
        onChange={setNote}
      />
      <p class="hint">{t("report.private")}</p>
      <ErrorMessage error={error} />
      <button
        type="submit"
        class="primary"
        aria-disabled={isBusy}
        disabled={!reason || (players.length > 1 && !accused)}
      >
        {t("report.send")}
      </button>
    </form>
  );
}
