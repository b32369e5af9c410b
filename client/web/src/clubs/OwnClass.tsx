import { t } from "../i18n";
import { asPupil, clubPath, ownClubs } from "./own";

/** For the lobby: the way to a pupil's class, and what their teacher has decided. */
export function OwnClass() {
  const pupil = asPupil.value;
  if (!pupil) return null;
  return (
    <section class="card own-class">
      <h2>
        {t("pupil.class")}{" "}
        <a href={clubPath(pupil.club)} dir="auto">
          {ownClubs.value?.find(({ club }) => club.id === pupil.club)?.club.name}
        </a>
      </h2>
      {pupil.kept && <p>{t("pupil.kept")}</p>}
      {!pupil.chat && <p>{t("error.class_chat_off")}</p>}
    </section>
  );
}
