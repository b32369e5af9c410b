import { ownClubs } from "../clubs/own";
import type { StudyChanges, StudyView } from "../protocol.generated";
import { useAttempt } from "../ui/attempt";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { SelectField } from "../ui/fields";
import { RadioGroup } from "../ui/RadioGroup";
import { LocalAddressWarning } from "../ui/ShareLink";
import { api } from "./api";
import { t, wordFor } from "./texts";

const SHARINGS = ["private", "link", "club"] as const;
const EDITORS = ["owner", "leaders", "members"] as const;

interface Props {
  study: StudyView;
  isOwner: boolean;
  onClose(): void;
}

export function ShareDialog({ study, isOwner, onClose }: Props) {
  const { attempt, isBusy, error } = useAttempt();
  const clubs = new Map(ownClubs.value?.map(({ club }) => [club.id, club.name]));
  const [firstClub] = clubs.keys();
  const change = (changes: StudyChanges) => attempt(() => api.change(study.id, changes));
  return (
    <Dialog title={t("sharing.title")} onClose={onClose}>
      {isOwner && (
        <RadioGroup
          label={t("sharing.readers")}
          options={SHARINGS.map((value) => ({
            value,
            label: t(`sharing.${value}`),
            disabled: value === "club" && !firstClub,
          }))}
          value={study.sharing as (typeof SHARINGS)[number]}
          onChange={(sharing) => change(sharing === "club" ? { sharing, club: firstClub } : { sharing })}
        />
      )}
      <p class={isBusy ? "detail waiting" : "detail"} role="status">
        {wordFor("sharing.explain", study.sharing, { club: study.club_name ?? "" })}
      </p>
      {isOwner && study.sharing === "club" && (
        <>
          <SelectField
            label={t("sharing.whichClub")}
            values={[...clubs.keys()]}
            nameOf={(id) => clubs.get(id) ?? ""}
            value={study.club}
            onChange={(club) => change({ sharing: "club", club })}
          />
          <RadioGroup
            label={t("sharing.editors")}
            options={EDITORS.map((value) => ({ value, label: t(`editors.${value}`) }))}
            value={study.editors as (typeof EDITORS)[number]}
            onChange={(editors) => change({ editors })}
          />
        </>
      )}
      <ErrorMessage error={error} />
      {study.sharing !== "private" && (
        <>
          <CopyField label={t("share.link")} text={location.href} />
          <LocalAddressWarning />
        </>
      )}
    </Dialog>
  );
}
