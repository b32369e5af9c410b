import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { NeedsAccount } from "../account/NeedsAccount";
import { Failure } from "../net/failure";
import type { ClubCatalog, ClubChanges, ClubView } from "../protocol.generated";
import { me } from "../state/session";
import { useAttempt } from "../ui/attempt";
import { useDraft } from "../ui/draft";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { RadioGroup } from "../ui/RadioGroup";
import { api } from "./api";
import { CloseDialog } from "./CloseDialog";
import { asPupil, clubPath } from "./own";
import { t } from "./texts";
import { useClub } from "./useClub";
import "./clubs.css";

/** Founds a club, or edits the one with this `id`. */
export function ClubFormScreen({ id }: { id?: string }) {
  const { value: limits, error: noLimits } = useLoaded(api.catalog);
  const { club, error } = useClub(id);
  useTitle(t(id ? "club.edit" : "club.found"));
  if (!limits || !me.value || (id && !club)) return <Placeholder error={error ?? noLimits} />;
  if (club && club.role !== "leader") return <Placeholder error={new Failure("not_leader")} />;
  if (asPupil.value) return <Placeholder error={new Failure("pupil_account")} />;
  if (me.value.guest) return <NeedsAccount title={t("club.found")} why={t("club.needsAccount")} />;
  return <ClubForm key={id} limits={limits} club={club} />;
}

function ClubForm({ limits, club }: { limits: ClubCatalog; club?: ClubView }) {
  const { route } = useLocation();
  const { onSubmit, isBusy, error } = useAttempt();
  const [isClosing, setClosing] = useState(false);
  // Only what was changed here is sent, so that another leader's edit of another field stands.
  const [typed, setTyped] = useDraft<ClubChanges>({});
  const change = (changes: ClubChanges) => setTyped((old) => ({ ...old, ...changes }));
  const { name, description, entry } = { name: "", description: "", entry: "code", ...club, ...typed };
  const isClass = !!club?.rules?.pupil_count;

  async function save(): Promise<void> {
    if (club) await api.edit(club.id, typed);
    route(clubPath((club ?? (await api.found(typed))).id), true);
  }

  return (
    <div class="stack page club-form">
      <form class="card" onSubmit={onSubmit(save)}>
        <h1>{t(club ? "club.edit" : "club.found")}</h1>
        <label>
          {t("club.name")}
          <input
            required
            maxLength={limits.name_length.max}
            placeholder={t("club.nameExample")}
            value={name}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </label>
        <label>
          {t("club.description")}
          <textarea
            rows={3}
            maxLength={limits.description_length.max}
            value={description}
            onInput={(event) => change({ description: event.currentTarget.value })}
          />
        </label>
        <p class="hint">{t("club.publicHint")}</p>
        <RadioGroup
          label={t("club.whoJoins")}
          options={(["code", "open"] as const).map((value) => ({
            value,
            label: t(`club.entry.${value}`),
            disabled: isClass && value === "open",
          }))}
          value={entry === "open" ? "open" : "code"}
          onChange={(entry: "open" | "code") => change({ entry })}
        />
        <p class="hint">{t(entry === "open" ? "club.entryHint.open" : "club.entryHint.code")}</p>
        <ErrorMessage error={error} />
        <div class="buttons">
          <a class="button" href={club ? clubPath(club.id) : "/clubs"}>
            {t("confirm.cancel")}
          </a>
          <button type="submit" class="primary" aria-disabled={isBusy}>
            {t(club ? "club.save" : "club.foundNow")}
          </button>
        </div>
      </form>
      {club && (
        <section class="card">
          <div class="heading">
            <h2>{t("club.close")}</h2>
            <button type="button" onClick={() => setClosing(true)}>
              {t("club.closeAsk")}
            </button>
          </div>
          <p class="detail">{t("club.closeMeans")}</p>
          {isClosing && <CloseDialog club={club} onClose={() => setClosing(false)} />}
        </section>
      )}
    </div>
  );
}
