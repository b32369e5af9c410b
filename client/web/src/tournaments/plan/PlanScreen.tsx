import { useCallback } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { NeedsAccount } from "../../account/NeedsAccount";
import { asPupil, clubPath } from "../../clubs/own";
import { Failure } from "../../net/failure";
import type { TournamentCatalog, TournamentView } from "../../protocol.generated";
import { catalog } from "../../state/catalog";
import { me } from "../../state/session";
import { useAttempt } from "../../ui/attempt";
import { useDraft } from "../../ui/draft";
import { useLoaded, useTitle } from "../../ui/hooks";
import { Placeholder } from "../../ui/loading";
import { api, tournamentPath } from "../api";
import { Refusal } from "../Refusal";
import { t } from "../texts";
import { directs } from "../watching";
import { changesBetween, type Draft, draftOf, newDraft, planOf, settled } from "./draft";
import { MainFields } from "./MainFields";
import { MoreFields } from "./MoreFields";
import "../tournaments.css";
import "./plan.css";

/** Makes a tournament, or edits the one with this `id`. */
export function PlanScreen({ id }: { id?: string }) {
  const { value, error } = useLoaded(
    useCallback(() => Promise.all([api.catalog(), id ? api.view(id) : undefined]), [id]),
  );
  useTitle(t(id ? "plan.edit" : "plan.new"));
  if (!value || !me.value) return <Placeholder error={error} />;
  const [events, view] = value;
  if (view && !directs(view)) return <Placeholder error={new Failure("not_director")} />;
  if (view?.status === "finished") return <Placeholder error={new Failure("tournament_over")} />;
  if (asPupil.value) return <Placeholder error={new Failure("pupil_account")} />;
  if (me.value.guest) return <NeedsAccount title={t("plan.new")} why={t("plan.needsAccount")} />;
  return <PlanForm events={events} view={view} />;
}

function PlanForm({ events, view }: { events: TournamentCatalog; view?: TournamentView }) {
  const { route, query } = useLocation();
  const { onSubmit, isBusy, error } = useAttempt();
  const [typed, setTyped] = useDraft<Partial<Draft>>({});
  const before = view
    ? draftOf(catalog(), events, view)
    : { ...newDraft(catalog(), events), club: query.club ?? null };
  const draft = settled(catalog(), { ...before, ...typed });
  const fields = {
    draft,
    events,
    view,
    onChange: (change: Partial<Draft>) => setTyped((old) => ({ ...old, ...change })),
  };

  async function save(): Promise<void> {
    const plan = planOf(catalog(), draft);
    if (view) await api.edit(view.id, changesBetween(planOf(catalog(), before), plan));
    route(tournamentPath((view ?? (await api.create(plan))).id), true);
  }

  return (
    <form class="card page plan" onSubmit={onSubmit(save)}>
      <h1>{t(view ? "plan.edit" : "plan.new")}</h1>
      {!!view?.round && <p class="detail">{t("plan.fixed")}</p>}
      <MainFields {...fields} />
      {/* A browser cannot point at a wrong value while it is folded away. */}
      <details
        onInvalidCapture={({ currentTarget }) => {
          currentTarget.open = true;
        }}
      >
        <summary>{t("plan.more")}</summary>
        <div class="stack">
          <MoreFields {...fields} />
        </div>
      </details>
      <Refusal error={error} />
      <div class="buttons">
        <a
          class="button"
          href={view ? tournamentPath(view.id) : query.club ? clubPath(query.club) : "/tournaments"}
        >
          {t("confirm.cancel")}
        </a>
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t(view ? "plan.save" : "plan.create")}
        </button>
      </div>
    </form>
  );
}
