import { useCallback, useState } from "preact/hooks";
import type { ClubView } from "../../protocol.generated";
import { useFreshPages } from "../../ui/fresh";
import { ListEnd } from "../../ui/loading";
import { clubChanges } from "../own";
import { AssignDialog } from "./AssignDialog";
import { api } from "./api";
import { HomeworkRows } from "./HomeworkRows";
import { t } from "./texts";

/** For a club's page, as its members and leaders see it. */
export function ClubHomework({ club: { id, role } }: { club: ClubView }) {
  const pages = useFreshPages(
    useCallback((cursor: string) => api.ofClub(id, cursor), [id]),
    clubChanges.value,
  );
  const [isAssigning, setAssigning] = useState(false);
  const isLeader = role === "leader";
  if (!isLeader && !pages.items?.length) return null;
  return (
    <section class="card about">
      <div class="heading">
        <h2>{t("homework.title")}</h2>
        {isLeader && (
          <button type="button" onClick={() => setAssigning(true)}>
            {t("homework.assign")}
          </button>
        )}
      </div>
      <HomeworkRows items={pages.items ?? []} isLeader={isLeader} />
      {(pages.more || !!pages.error) && <ListEnd pages={pages} empty="" />}
      {isAssigning && <AssignDialog club={id} onClose={() => setAssigning(false)} />}
    </section>
  );
}
