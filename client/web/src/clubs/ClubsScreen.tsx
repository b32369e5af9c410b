import { useCallback, useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { failedWith } from "../net/failure";
import type { ClubSummary } from "../protocol.generated";
import { SAVE_AFTER } from "../state/place";
import { me } from "../state/session";
import { useAttempt } from "../ui/attempt";
import { CodeField } from "../ui/CodeField";
import { ErrorMessage } from "../ui/ErrorMessage";
import { usePages, useTitle } from "../ui/hooks";
import { ListEnd } from "../ui/loading";
import { api } from "./api";
import { asPupil, clubPath, ownClubs, roleIn } from "./own";
import { t } from "./texts";
import { describeClub } from "./words";
import "../ui/venue.css";
import "./clubs.css";

export function ClubsScreen() {
  useTitle(t("nav.clubs"));
  const own = ownClubs.value?.map(({ club }) => club) ?? [];
  return (
    <div class="stack page club-list">
      <section class="card">
        <div class="heading">
          <h1>{t("nav.clubs")}</h1>
          {!asPupil.value && (
            <a class="button primary" href="/clubs/new">
              {t("club.found")}
            </a>
          )}
        </div>
        <p class="detail">{t(asPupil.value ? "club.introForPupils" : "club.intro")}</p>
        {me.value?.guest === false && !asPupil.value?.kept && <ByCode />}
      </section>
      {own.length > 0 && (
        <section class="card">
          <h2>{t("club.yours")}</h2>
          <ClubRows clubs={own} />
        </section>
      )}
      {!asPupil.value?.kept && <AllClubs />}
    </div>
  );
}

/** It leads to where the club's link would, so the user sees which club it is before joining. */
function ByCode() {
  const { route } = useLocation();
  const [code, setCode] = useState("");
  const { onSubmit, isBusy, error } = useAttempt();
  const find = async () => route(`${clubPath((await api.find(code)).id)}?${new URLSearchParams({ code })}`);
  return (
    <form class="own-part" onSubmit={onSubmit(find)}>
      <p>{t("club.haveCode")}</p>
      <div class="with-button">
        <CodeField label={t("club.code")} value={code} onChange={setCode} />
        <button type="submit" aria-disabled={isBusy}>
          {t("club.find")}
        </button>
      </div>
      <ErrorMessage
        error={error}
        text={failedWith(error, "wrong_club_code") ? t("club.noSuchCode") : undefined}
      />
    </form>
  );
}

function AllClubs() {
  const { query, route } = useLocation();
  const search = query.search ?? "";
  const [typed, setTyped] = useState(search);
  useEffect(() => {
    const wanted = typed.trim();
    if (wanted === search) return;
    const go = () => route(wanted ? `/clubs?search=${encodeURIComponent(wanted)}` : "/clubs", true);
    const timer = setTimeout(go, SAVE_AFTER);
    return () => clearTimeout(timer);
  }, [typed, search, route]);
  const pages = usePages(useCallback((cursor: string) => api.list(search, cursor), [search]));
  return (
    <section class="card">
      <h2>{t("club.all")}</h2>
      <input
        type="search"
        aria-label={t("club.search")}
        placeholder={t("club.search")}
        maxLength={80}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <ClubRows clubs={pages.items ?? []} />
      <ListEnd pages={pages} empty={t(search ? "club.noneFound" : "club.none")} />
      <p class="detail">{t("club.classesUnlisted")}</p>
    </section>
  );
}

function ClubRows({ clubs }: { clubs: ClubSummary[] }) {
  return (
    <ul class="rows link-rows">
      {clubs.map((club) => {
        const role = roleIn(club.id);
        return (
          <li key={club.id}>
            <div>
              <a class="name" href={clubPath(club.id)} dir="auto">
                {club.name}
              </a>
              {club.description && (
                <span class="excerpt" dir="auto">
                  {club.description}
                </span>
              )}
              <span class="detail">{describeClub(club)}</span>
            </div>
            {role && <span class="badge">{t(role === "leader" ? "club.leader" : "club.member")}</span>}
          </li>
        );
      })}
    </ul>
  );
}
