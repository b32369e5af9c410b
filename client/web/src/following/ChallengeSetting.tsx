import { useState } from "preact/hooks";
import type { ChallengeSettings } from "../protocol.generated";
import { useAttempt } from "../ui/attempt";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useLoaded } from "../ui/hooks";
import { RadioGroup } from "../ui/RadioGroup";
import { api } from "./api";
import { t } from "./texts";

type AcceptFrom = ChallengeSettings["accept_from"];

/** It is saved by a button, since the arrow keys pass over choices that would decline waiting challenges. */
export function ChallengeSetting() {
  const loaded = useLoaded(api.challengeSettings);
  const { onSubmit, error } = useAttempt();
  const [chosen, setChosen] = useState<AcceptFrom>();
  const [saved, setSaved] = useState<AcceptFrom>();
  const shown = chosen ?? loaded.value?.accept_from;
  const isUnsaved = shown !== (saved ?? loaded.value?.accept_from);

  async function save(accept_from: AcceptFrom): Promise<void> {
    await api.saveChallengeSettings({ accept_from });
    setSaved(accept_from);
  }

  if (!shown) return <ErrorMessage error={loaded.error} />;
  return (
    <form class="card" onSubmit={onSubmit(() => save(shown))}>
      <h2>{t("following.challenges")}</h2>
      <RadioGroup
        label={t("following.acceptFrom")}
        options={(["everyone", "followed", "nobody"] as const).map((value) => ({
          value,
          label: t(`following.from.${value}`),
        }))}
        value={shown}
        onChange={setChosen}
      />
      <p class="hint">{t("following.acceptHint")}</p>
      <button type="submit" class={isUnsaved ? "primary" : undefined}>
        {t("following.save")}
      </button>
      <p class="hint" role="status">
        {isUnsaved ? t("following.unsaved") : saved && t("following.saved")}
      </p>
      <ErrorMessage error={error} />
    </form>
  );
}
