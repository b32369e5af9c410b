import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { asPupil } from "../../clubs/own";
import { formatDate } from "../../i18n";
import { Dialog } from "../../ui/Dialog";
import { useTitle } from "../../ui/hooks";
import { ListEnd } from "../../ui/loading";
import { GuestNote, NeedsPuzzles, PuzzleTabs } from "../Frame";
import { api, editorPath, setPath, useOwnSets } from "./api";
import { SetForm } from "./SetForm";
import { t } from "./texts";

export const SetsScreen = () => <NeedsPuzzles>{() => <OwnSets />}</NeedsPuzzles>;

function OwnSets() {
  const { value, error } = useOwnSets();
  const [isMaking, setMaking] = useState(false);
  const { route } = useLocation();
  const mayMake = asPupil.value?.chat !== false;
  useTitle(t("set.yours"));
  const make = async (title: string, description: string) =>
    route(editorPath((await api.make(title, description)).id));
  return (
    <section class="card page puzzle-page">
      <PuzzleTabs current="sets" />
      <div class="heading">
        <h1>{t("set.yours")}</h1>
        {mayMake && (
          <button type="button" class="primary" onClick={() => setMaking(true)}>
            {t("set.new")}
          </button>
        )}
      </div>
      <p class="detail">{t("set.about")}</p>
      <ul class="rows">
        {value?.items.map(({ id, title, count, updated_at }) => (
          <li key={id}>
            <div>
              <a class="name" href={setPath(id)} dir="auto">
                {title}
              </a>
              <span class="detail">{`${t("set.count", { count })} · ${formatDate(updated_at)}`}</span>
            </div>
            <a class="button" href={editorPath(id)} aria-label={t("set.editNamed", { title })}>
              {t("set.part.edit")}
            </a>
          </li>
        ))}
      </ul>
      <ListEnd pages={{ items: value?.items, error }} empty={t(mayMake ? "set.none" : "set.chatOff")} />
      <GuestNote />
      {isMaking && (
        <Dialog title={t("set.new")} onClose={() => setMaking(false)}>
          <SetForm onSave={make} />
        </Dialog>
      )}
    </section>
  );
}
