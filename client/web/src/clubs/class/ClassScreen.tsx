import { useCallback } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Failure } from "../../net/failure";
import type { ClubView } from "../../protocol.generated";
import { catalog } from "../../state/catalog";
import { useFresh } from "../../ui/fresh";
import { useTitle } from "../../ui/hooks";
import { Placeholder } from "../../ui/loading";
import { PartTabs } from "../../ui/PartTabs";
import { api } from "../api";
import { clubPath } from "../own";
import { papersOf } from "../papers";
import { t } from "../texts";
import { useClub, useClubStamp } from "../useClub";
import { AddPupils } from "./AddPupils";
import { LostSlips } from "./LostSlips";
import { PupilTable } from "./PupilTable";
import { SavedCheckbox } from "./SavedCheckbox";
import { Slips } from "./Slips";
import "../../ui/venue.css";
import "../../ui/tables.css";
import "../clubs.css";
import "./class.css";

const PARTS = { pupils: PupilTable, add: AddPupils, slips: Slips };
type Part = keyof typeof PARTS;

/** A leader's tools for the accounts that the club has made. */
export function ClassScreen({ id }: { id: string }) {
  const { club, error } = useClub(id);
  useTitle(club ? `${t("class.title")} · ${club.name}` : t("class.title"));
  if (!club) return <Placeholder error={error} />;
  if (club.role !== "leader") return <Placeholder error={new Failure("not_leader")} />;
  return <Class key={id} club={club} />;
}

function Class({ club }: { club: ClubView }) {
  const { id } = club;
  const { query } = useLocation();
  const { value, error } = useFresh(
    useCallback(() => api.pupils(id), [id]),
    useClubStamp(),
  );
  if (!value) return <Placeholder error={error} />;
  const pupils = value.items;
  const counts = { pupils: pupils.length, add: 1, slips: papersOf(id).slips.length };
  const parts = (Object.keys(PARTS) as Part[]).filter((part) => counts[part] > 0);
  const current = parts.find((part) => part === query.show) ?? parts[0] ?? "add";
  const Shown = PARTS[current];
  return (
    <div class="venue club class">
      <div class="stack">
        <section class="card">
          <div>
            <a href={clubPath(id)} dir="auto">
              {club.name}
            </a>
            <h1>{t("class.title")}</h1>
            <p class="detail">{t("class.intro")}</p>
          </div>
          <Rules club={club} />
        </section>
        <LostSlips club={club} pupils={pupils} />
        <section class="card part">
          <PartTabs
            label={t("class.title")}
            parts={parts}
            current={current}
            nameOf={(part) => t(`class.part.${part}`, { count: counts[part] })}
          />
          <Shown club={club} pupils={pupils} />
        </section>
      </div>
    </div>
  );
}

function Rules({ club: { id, rules } }: { club: ClubView }) {
  if (!rules) return null;
  const box = (rule: "pupils_chat" | "pupils_kept") => (
    <SavedCheckbox settings={rules} name={rule} save={(value) => api.edit(id, { [rule]: value })}>
      {t(`class.rule.${rule}`)}
      <span class="detail">{t(`class.ruleHint.${rule}`)}</span>
    </SavedCheckbox>
  );
  return (
    <div class="class-rules">
      {catalog().site.chat ? box("pupils_chat") : <p>{t("class.chatOffForSite")}</p>}
      {box("pupils_kept")}
    </div>
  );
}
